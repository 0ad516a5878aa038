[(comment) (block_comment)] @comment
(import_declaration) @include @ignore
(package_clause name: (package_identifier) @package.part @ignore)

(function_definition name: (identifier) @definition.routine) @routine
(function_declaration name: (identifier) @declaration.routine)
[(function_definition name: (operator_identifier)) (lambda_expression) (block) (indented_block) (case_clause)
  (for_expression) (parameters)] @scope
(call_expression function: (identifier) @call)
(call_expression function: (field_expression field: (identifier) @reference.routine))
(generic_function function: (identifier) @call)
(generic_function function: (field_expression field: (identifier) @reference.routine))
(infix_expression operator: (identifier) @reference.routine)

(class_definition name: (identifier) @definition.type)
(object_definition name: (identifier) @definition.type)
(trait_definition name: (identifier) @definition.type)
(enum_definition name: (identifier) @definition.type)
(type_definition name: (type_identifier) @definition.type)
(full_enum_case name: (identifier) @definition.type)
(instance_expression (type_identifier) @construction)
(type_identifier) @reference.type
(type_parameters name: (identifier) @local)

(simple_enum_case name: (identifier) @definition.data)
(class_parameter name: (identifier) @definition.data)
(given_definition name: (identifier) @variable)
(val_definition pattern: (identifier) @variable)
(var_definition pattern: (identifier) @variable)
(val_declaration name: (identifier) @variable)
(var_declaration name: (identifier) @variable)
(tuple_pattern (identifier) @variable)
(parameter name: (identifier) @local)
(binding name: (identifier) @local)
(lambda_expression parameters: (identifier) @local)
(enumerator . (identifier) @local)
(capture_pattern name: (identifier) @local)
(typed_pattern pattern: (identifier) @local)
([(case_class_pattern (identifier) @local) (infix_pattern (identifier) @local) (case_clause pattern: (identifier) @local)]
  (#match? @local "^[a-z]"))
(arguments (assignment_expression left: (identifier) @label))
(interpolated_string_expression interpolator: (identifier) @label)
(field_expression field: (identifier) @reference.data)
(identifier) @name
