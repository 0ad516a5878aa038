[(line_comment) (block_comment)] @comment
(use_declaration argument: (_) @include)
(mod_item !body) @include @ignore
(extern_crate_declaration name: (identifier) @include)
(attribute (identifier) @_key value: (string_literal) @include (#eq? @_key "path"))
(mod_item name: (identifier) @nest body: (_))
(attribute_item) @ignore

(function_item name: (identifier) @definition.routine) @routine
(function_signature_item name: (identifier) @declaration.routine)
(macro_definition name: (identifier) @definition.routine) @routine
(closure_expression) @scope
(call_expression function: (identifier) @call)
(call_expression function: (field_expression field: (field_identifier) @reference.routine))
(call_expression function: (scoped_identifier name: (identifier) @reference.routine))
(generic_function function: (identifier) @call)
(generic_function function: (field_expression field: (field_identifier) @reference.routine))
(generic_function function: (scoped_identifier name: (identifier) @reference.routine))
(macro_invocation macro: (identifier) @reference.routine)
(macro_invocation macro: (scoped_identifier name: (identifier) @reference.routine))
(macro_invocation (token_tree) @unparsed @ignore)
(macro_rule right: (token_tree) @unparsed @ignore)

(struct_item name: (type_identifier) @definition.type)
(enum_item name: (type_identifier) @definition.type)
(union_item name: (type_identifier) @definition.type)
(trait_item name: (type_identifier) @definition.type)
(type_item name: (type_identifier) @definition.type)
(type_parameter name: (type_identifier) @local)
(scoped_identifier path: (identifier) @reference.type (#match? @reference.type "^[A-Z]"))
(type_identifier) @reference.type

(const_item name: (identifier) @variable)
(static_item name: (identifier) @variable)
(enum_variant name: (identifier) @definition.data)
(field_declaration name: (field_identifier) @definition.data)
(parameter pattern: (identifier) @local)
(closure_parameters (identifier) @local)
(let_declaration pattern: (identifier) @local)
(for_expression pattern: (identifier) @local)
(tuple_pattern (identifier) @local)
(mut_pattern (identifier) @local)
(ref_pattern (identifier) @local)
(tuple_struct_pattern "(" (identifier) @local)
(lifetime (identifier) @label)
(label (identifier) @label)
(field_identifier) @reference.data
(identifier) @name
