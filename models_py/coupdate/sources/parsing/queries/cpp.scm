; C++, added to the patterns of c.scm.
(function_declarator declarator: (field_identifier) @signature)
(function_declarator declarator: (qualified_identifier name: (identifier) @signature))
(function_declarator
  declarator: (qualified_identifier name: (qualified_identifier name: (identifier) @signature)))
(destructor_name (identifier) @signature)
(lambda_expression) @scope
(call_expression function: (qualified_identifier name: (identifier) @reference.routine))
(call_expression
  function: (qualified_identifier name: (qualified_identifier name: (identifier) @reference.routine)))
(call_expression function: (template_function name: (identifier) @reference.routine))
(call_expression
  function: (qualified_identifier name: (template_function name: (identifier) @reference.routine)))
(template_method name: (field_identifier) @reference.routine)

(class_specifier name: (type_identifier) @definition.type body: (_))
(alias_declaration name: (type_identifier) @definition.type)
(concept_definition name: (identifier) @definition.type)
(type_parameter_declaration (type_identifier) @local)
(qualified_identifier scope: (namespace_identifier) @reference.type)

(reference_declarator (identifier) @variable)
(reference_declarator (field_identifier) @definition.data)
(optional_parameter_declaration declarator: (identifier) @variable)
(for_range_loop declarator: (identifier) @variable)
(structured_binding_declarator (identifier) @variable)
