(comment) @comment
(expression_statement . (string) @comment .)
(import_statement name: (_) @include)
(import_from_statement module_name: (_) @include)
(import_from_statement name: (_) @include.member)
(import_statement) @ignore
(import_from_statement module_name: (_) @ignore)

(function_definition name: (identifier) @definition.routine) @routine
[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(call function: (identifier) @call)
(call function: (attribute attribute: (identifier) @reference.routine))
(decorator (identifier) @call)

(class_definition name: (identifier) @definition.type)
(class_definition superclasses: (argument_list (identifier) @reference.type))
(type_alias_statement left: (type [(identifier) @definition.type (generic_type (identifier) @definition.type)]))
(type_alias_statement
  left: (type
    (generic_type
      (type_parameter
        (type [(identifier) @local (splat_type (identifier) @local) (constrained_type . (type (identifier) @local))])))))
(_
  type_parameters: (type_parameter
    [
      (type [(identifier) @local (splat_type (identifier) @local) (constrained_type . (type (identifier) @local))])
      (ERROR (identifier) @local) ; The grammar does not know a default, as in `[T = int]`.
    ]))
(type (identifier) @reference.type)
(generic_type (identifier) @reference.type)

(assignment
  left: (attribute object: (identifier) @_self attribute: (identifier) @definition.data)
  (#eq? @_self "self"))
(assignment left: (identifier) @variable)
(pattern_list (identifier) @variable)
(tuple_pattern (identifier) @variable)
(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(typed_parameter (identifier) @local)
(default_parameter name: (identifier) @local)
(typed_default_parameter name: (identifier) @local)
(list_splat_pattern (identifier) @local)
(dictionary_splat_pattern (identifier) @local)
(for_statement left: (identifier) @local)
(for_in_clause left: (identifier) @local)
(as_pattern_target
  [
    (identifier) @local
    (tuple [(identifier) @local (list_splat (identifier) @local)])
    (list [(identifier) @local (list_splat (identifier) @local)])
  ])
(list_pattern (identifier) @variable)
; In a `case`, a name without a dot or brackets captures a value.
(case_pattern (dotted_name . (identifier) @local .))
(keyword_pattern . (identifier) @label)
(keyword_pattern (dotted_name . (identifier) @local .))
(union_pattern (dotted_name . (identifier) @local .))
(splat_pattern (identifier) @local)
(as_pattern (case_pattern) (identifier) @local)
(named_expression name: (identifier) @local)
(attribute attribute: (identifier) @reference.data)
(identifier) @name
