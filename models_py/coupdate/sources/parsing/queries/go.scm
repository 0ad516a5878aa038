(comment) @comment
(import_spec path: (_) @include)

(function_declaration name: (identifier) @definition.routine) @routine
(method_declaration name: (field_identifier) @definition.routine) @routine
(method_elem name: (field_identifier) @declaration.routine)
(func_literal) @scope
(parameter_list) @scope
(call_expression function: (identifier) @call)
(call_expression function: (selector_expression field: (field_identifier) @reference.routine))

(type_spec name: (type_identifier) @definition.type)
(type_alias name: (type_identifier) @definition.type)
(type_identifier) @reference.type
; A method names the parameters of its type anew.
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (generic_type (type_arguments (type_elem (type_identifier) @local)))
        (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @local))))
      ])))

(field_declaration name: (field_identifier) @definition.data)
(const_spec (identifier) @variable)
(var_spec (identifier) @variable)
(parameter_declaration (identifier) @variable)
(variadic_parameter_declaration (identifier) @variable)
(short_var_declaration left: (expression_list (identifier) @local))
(range_clause left: (expression_list (identifier) @local))
(field_identifier) @reference.data
(identifier) @name
