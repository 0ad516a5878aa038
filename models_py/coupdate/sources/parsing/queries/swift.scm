[(comment) (multiline_comment)] @comment
(import_declaration (identifier (simple_identifier) @label))

(function_declaration "func" . (simple_identifier) @definition.routine) @routine
(init_declaration "init" @definition.routine) @routine
(protocol_function_declaration "func" . (simple_identifier) @declaration.routine)
[(function_body) (lambda_literal) (computed_property) (subscript_declaration) (willset_didset_block) (parameter)] @scope
(call_expression . (simple_identifier) @call)
(call_expression . (navigation_expression suffix: (navigation_suffix suffix: (simple_identifier) @reference.routine)))

(class_declaration ["class" "struct" "enum" "actor"] . (type_identifier) @definition.type)
(class_declaration "extension" . (user_type (type_identifier) @extension .))
(protocol_declaration name: (type_identifier) @definition.type)
(typealias_declaration "typealias" . (type_identifier) @definition.type)
(associatedtype_declaration "associatedtype" . (type_identifier) @definition.type)
(type_parameter . (type_identifier) @local)
(type_identifier) @reference.type

(enum_entry name: (simple_identifier) @definition.data)
(property_declaration name: (pattern (simple_identifier) @variable))
(protocol_property_declaration name: (pattern (simple_identifier) @variable))
(pattern (pattern (simple_identifier) @local))
(for_statement item: (pattern (simple_identifier) @local))
(pattern (value_binding_pattern) . (simple_identifier) @local)
(if_statement bound_identifier: (simple_identifier) @local)
(guard_statement bound_identifier: (simple_identifier) @local)
(while_statement bound_identifier: (simple_identifier) @local)
(if_statement (pattern (simple_identifier) @local))
(guard_statement (pattern (simple_identifier) @local))
(parameter name: (simple_identifier) @local)
(lambda_parameter name: (simple_identifier) @local)
(capture_list_item name: (simple_identifier) @local . "=")
(parameter external_name: (simple_identifier) @label)
(value_argument_label (simple_identifier) @label)
(call_suffix name: (simple_identifier) @label)
(tuple_type_item (simple_identifier) @label)
(tuple_expression name: (simple_identifier) @label)
(enum_type_parameters (simple_identifier) @label)
(navigation_suffix suffix: (simple_identifier) @reference.data)
(simple_identifier) @name
