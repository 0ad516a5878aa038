[(line_comment) (block_comment)] @comment
(import_declaration) @include @ignore
(package_declaration [(identifier) (scoped_identifier)] @package @ignore)

(method_declaration name: (identifier) @definition.routine body: (_)) @routine
(method_declaration name: (identifier) @declaration.routine !body)
(constructor_declaration name: (identifier) @definition.routine) @routine
[(lambda_expression) (static_initializer)] @scope
(formal_parameters) @scope
(method_invocation name: (identifier) @reference.routine)
(method_reference "::" (identifier) @reference.routine)
(object_creation_expression type: (type_identifier) @construction)
(object_creation_expression type: (generic_type (type_identifier) @construction))

(class_declaration name: (identifier) @definition.type)
(interface_declaration name: (identifier) @definition.type)
(enum_declaration name: (identifier) @definition.type)
(record_declaration name: (identifier) @definition.type)
(annotation_type_declaration name: (identifier) @definition.type)
(type_parameter (type_identifier) @local)
(marker_annotation name: (identifier) @reference.type)
(annotation name: (identifier) @reference.type)
(type_identifier) @reference.type

(enum_constant name: (identifier) @definition.data)
(variable_declarator name: (identifier) @variable)
(formal_parameter name: (identifier) @variable)
(catch_formal_parameter name: (identifier) @local)
(enhanced_for_statement name: (identifier) @local)
(resource name: (identifier) @local)
(lambda_expression parameters: (identifier) @local)
(inferred_parameters (identifier) @local)
(field_access field: (identifier) @reference.data)
(identifier) @name
