; For the Python that `embedded/dbt_templates.py` and `embedded/dbt_properties.py` write.
(comment) @comment
((call function: (identifier) @_loader) @include (#any-of? @_loader "ref" "source"))

(function_definition name: (identifier) @definition.routine) @routine
(call function: (identifier) @call)
(call function: (attribute attribute: (identifier) @reference.routine))

; A source is a class, and its tables are the members. A snapshot is declared by its name alone.
(class_definition name: (identifier) @definition.type @nest)
(class_definition body: (block (expression_statement (assignment left: (identifier) @definition.data @package))))
(global_statement (identifier) @definition.type @package)

(assignment left: (identifier) @local)
(pattern_list (identifier) @local)
(parameters (identifier) @local)
(default_parameter name: (identifier) @local)
(for_statement left: (identifier) @local)
(keyword_argument name: (identifier) @label)
(attribute attribute: (identifier) @reference.data)
(identifier) @name
