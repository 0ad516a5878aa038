[(comment) (marginalia)] @comment

(create_function (object_reference name: (identifier) @definition.routine) . (function_arguments)) @routine
(create_procedure (object_reference name: (identifier) @definition.routine) . (function_arguments)) @routine
(statement [(select) (insert) (update) (delete) (cte)]) @scope
(create_query) @scope
(invocation (object_reference name: (identifier) @reference.routine))

(create_table (object_reference name: (identifier) @definition.type))
(create_view (object_reference name: (identifier) @definition.type))
(create_materialized_view (object_reference name: (identifier) @definition.type))
(create_type (object_reference name: (identifier) @definition.type))
(create_sequence (object_reference name: (identifier) @definition.data))
(rename_object (object_reference name: (identifier) @definition.type))
(drop_table (object_reference name: (identifier) @label))
(drop_view (object_reference name: (identifier) @label))
(drop_function (object_reference name: (identifier) @label))
(object_reference schema: (identifier) @label)

(column_definition name: (identifier) @definition.data)
(term alias: (identifier) @definition.data @member)
(function_argument . (identifier) @local)
(cte . (identifier) @local)
(relation alias: (identifier) @local)
(insert (object_reference name: (identifier) @reference.type))
(alter_table (object_reference name: (identifier) @reference.type))
(identifier) @name
