(comment) @comment
(using_directive) @include @ignore
(namespace_declaration name: (_) @package @nest @ignore)
(file_scoped_namespace_declaration name: (_) @package @ignore)

(method_declaration name: (identifier) @definition.routine) @routine
(constructor_declaration name: (identifier) @definition.routine) @routine
(local_function_statement name: (identifier) @definition.routine) @routine
[(lambda_expression) (accessor_declaration) (operator_declaration) (destructor_declaration)] @scope
(invocation_expression function: (identifier) @call)
(invocation_expression function: (generic_name (identifier) @reference.routine))
(invocation_expression function: (member_access_expression name: (identifier) @reference.routine))
(invocation_expression
  function: (member_access_expression name: (generic_name (identifier) @reference.routine)))
(invocation_expression
  function: (conditional_access_expression
    (member_binding_expression name: (identifier) @reference.routine)))

(class_declaration name: (identifier) @definition.type)
(interface_declaration name: (identifier) @definition.type)
(struct_declaration name: (identifier) @definition.type)
(enum_declaration name: (identifier) @definition.type)
(record_declaration name: (identifier) @definition.type)
(delegate_declaration name: (identifier) @definition.type)
(variable_declaration type: (identifier) @reference.type)
(parameter type: (identifier) @reference.type)
(property_declaration type: (identifier) @reference.type)
(method_declaration returns: (identifier) @reference.type)
(object_creation_expression type: (identifier) @reference.type)
(cast_expression type: (identifier) @reference.type)
(typeof_expression type: (identifier) @reference.type)
(array_type type: (identifier) @reference.type)
(nullable_type type: (identifier) @reference.type)
(catch_declaration type: (identifier) @reference.type)
(attribute name: (identifier) @reference.type)
(base_list (identifier) @reference.type)
(type_argument_list (identifier) @reference.type)
(generic_name (identifier) @reference.type)

(property_declaration name: (identifier) @definition.data)
(enum_member_declaration name: (identifier) @definition.data)
(variable_declarator name: (identifier) @variable)
(parameter name: (identifier) @local)
(implicit_parameter) @local
(foreach_statement left: (identifier) @local)
(catch_declaration name: (identifier) @local)
(declaration_expression name: (identifier) @local)
(member_access_expression name: (identifier) @reference.data)
(identifier) @name
