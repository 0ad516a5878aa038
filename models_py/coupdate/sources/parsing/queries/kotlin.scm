[(line_comment) (block_comment)] @comment
(import (qualified_identifier)) @include @ignore
(package_header (qualified_identifier) @package @ignore)

(function_declaration name: (identifier) @definition.routine (function_body)) @routine
(function_declaration name: (identifier) @declaration.routine)
[(lambda_literal) (anonymous_function) (anonymous_initializer) (secondary_constructor) (getter) (setter)
  (function_value_parameters)] @scope
(call_expression . (identifier) @call)
(call_expression . (navigation_expression (identifier) @reference.routine .))
(callable_reference (identifier) @reference.routine .)
(infix_expression . (_) . (identifier) @reference.routine)

(class_declaration name: (identifier) @definition.type)
(object_declaration name: (identifier) @definition.type)
(type_alias type: (identifier) @definition.type)
(constructor_invocation (user_type (identifier) @construction))
(user_type (identifier) @reference.type)
(type_parameter (identifier) @local)

(enum_entry (identifier) @definition.data)
(class_parameter ["val" "var"] . (identifier) @definition.data)
(class_parameter (identifier) @local . ":")
(variable_declaration . (identifier) @variable)
(parameter . (identifier) @local)
(catch_block (identifier) @local)
(value_argument . (identifier) @label . "=")
(return_expression label: (identifier) @label)
(navigation_expression (identifier) @reference.data .)
(identifier) @name
