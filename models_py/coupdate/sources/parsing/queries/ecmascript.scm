; What JavaScript and TypeScript share.
(comment) @comment
(import_statement source: (string) @include)
(export_statement source: (string) @include)
(call_expression function: (import) arguments: (arguments . (string) @include))
(call_expression
  function: (identifier) @_loader
  arguments: (arguments . (string) @include)
  (#eq? @_loader "require"))
(call_expression
  function: (identifier) @_loader
  arguments: (arguments (array (string) @include))
  (#any-of? @_loader "define" "require"))

(function_declaration name: (identifier) @definition.routine) @routine
(generator_function_declaration name: (identifier) @definition.routine) @routine
(method_definition name: (_) @definition.routine) @routine
(variable_declarator
  name: (identifier) @definition.routine
  value: [(arrow_function) (function_expression)]) @routine
(pair
  key: (property_identifier) @definition.routine
  value: [(arrow_function) (function_expression)]) @routine
(assignment_expression
  left: [(identifier) @definition.routine (member_expression property: (_) @definition.routine)]
  right: [(arrow_function) (function_expression)]) @routine
[(arrow_function) (function_expression)] @scope
(call_expression function: (identifier) @call)
(call_expression function: (member_expression property: (_) @reference.routine))

(class_declaration name: (_) @definition.type)
(new_expression constructor: (identifier) @reference.type @construction)

(variable_declarator name: (identifier) @variable)
(assignment_pattern left: (identifier) @local)
(rest_pattern (identifier) @local)
(array_pattern (identifier) @variable)
(arrow_function parameter: (identifier) @local)
(catch_clause parameter: (identifier) @local)
(for_in_statement left: (identifier) @local)
[(property_identifier) (shorthand_property_identifier_pattern)] @reference.data
[(identifier) (shorthand_property_identifier)] @name

; What an import takes, and what a file offers of another's.
(import_statement (import_clause (named_imports (import_specifier name: (identifier) @include.takes))))
(export_statement (export_clause (export_specifier (identifier) @include.offers .)) source: (string))
(export_statement "*" @include.offers source: (string))
