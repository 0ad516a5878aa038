; C. docs/parsing.md explains the capture names.
(comment) @comment
(preproc_include path: [(string_literal) (system_lib_string)] @include)

(function_definition) @routine
(function_declarator declarator: (identifier) @signature)
(preproc_function_def name: (identifier) @definition.routine) @routine
(preproc_params (identifier) @local)
(call_expression function: (identifier) @call)
(call_expression function: (field_expression field: (field_identifier) @reference.routine))

(struct_specifier name: (type_identifier) @definition.type body: (_))
(union_specifier name: (type_identifier) @definition.type body: (_))
(enum_specifier name: (type_identifier) @definition.type body: (_))
(type_definition declarator: (type_identifier) @definition.type)
(pointer_declarator declarator: (type_identifier) @definition.type)
(array_declarator declarator: (type_identifier) @definition.type)
(function_declarator declarator: (type_identifier) @definition.type)
(type_identifier) @reference.type

(preproc_def name: (identifier) @definition.data)
(enumerator name: (identifier) @definition.data)
(field_declaration declarator: (field_identifier) @definition.data)
(pointer_declarator declarator: (field_identifier) @definition.data)
(array_declarator declarator: (field_identifier) @definition.data)
(declaration (storage_class_specifier "extern")) @external
(parameter_list) @scope
(parameter_declaration declarator: (identifier) @variable)
(declaration declarator: (identifier) @variable)
(init_declarator declarator: (identifier) @variable)
(pointer_declarator declarator: (identifier) @variable)
(array_declarator declarator: (identifier) @variable)
(field_identifier) @reference.data
(identifier) @name

; The grammar leaves the body of a macro as text.
(preproc_arg) @unparsed
