(comment) @comment
(namespace_use_declaration) @include @ignore
[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @include
(namespace_definition name: (namespace_name) @package @ignore)

(function_definition name: (name) @definition.routine) @routine
(method_declaration name: (name) @definition.routine body: (_)) @routine
(method_declaration name: (name) @declaration.routine !body)
[(anonymous_function) (arrow_function) (formal_parameters)] @scope
(function_call_expression function: [(name) @reference.routine (qualified_name (name) @reference.routine)])
(member_call_expression name: (name) @reference.routine)
(nullsafe_member_call_expression name: (name) @reference.routine)
(scoped_call_expression name: (name) @reference.routine)

(class_declaration name: (name) @definition.type)
(interface_declaration name: (name) @definition.type)
(trait_declaration name: (name) @definition.type)
(enum_declaration name: (name) @definition.type)
(object_creation_expression (name) @reference.type @construction)
(named_type (name) @reference.type)
(base_clause (name) @reference.type)
(class_interface_clause (name) @reference.type)
(use_declaration (name) @reference.type)
(attribute (name) @reference.type)
(qualified_name (name) @reference.type)
(scoped_call_expression scope: (name) @reference.type)
(class_constant_access_expression . (name) @reference.type)

(const_element . (name) @definition.data)
(enum_case name: (name) @definition.data)
(property_element name: (variable_name (name) @definition.data))
(property_promotion_parameter name: (variable_name (name) @definition.data @member))
(function_call_expression
  function: (name) @_define
  arguments: (arguments . (argument (_ (string_content) @definition.data)))
  (#eq? @_define "define"))
(simple_parameter name: (variable_name (name) @local))
(variadic_parameter name: (variable_name (name) @local))
(assignment_expression left: (variable_name (name) @local))
(assignment_expression left: (subscript_expression . (variable_name (name) @local)))
(reference_assignment_expression left: (variable_name (name) @local))
(list_literal (variable_name (name) @local))
(foreach_statement "as" (variable_name (name) @local))
(foreach_statement (pair (variable_name (name) @local)))
(by_ref (variable_name (name) @local))
(catch_clause name: (variable_name (name) @local))
(static_variable_declaration name: (variable_name (name) @local))
(global_declaration (variable_name (name) @local))
(argument name: (name) @label)
(namespace_name (name) @label)
((name) @label (#eq? @label "this"))
(member_access_expression name: (name) @reference.data)
(name) @name
