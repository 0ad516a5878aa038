(comment) @comment
(command name: (command_name) @_loader . argument: (_) @include (#any-of? @_loader "." "source"))

(function_definition name: (word) @definition.routine) @routine
((command_name (word) @reference.routine) (#match? @reference.routine "^[A-Za-z_][^/]*$"))
(command name: (command_name) @_runner . argument: (word) @reference.routine
  (#any-of? @_runner "trap" "run" "time")
  (#match? @reference.routine "^[A-Za-z_][^/]*$"))

(declaration_command ["local" "declare" "typeset"] [(variable_name) @variable (variable_assignment name: (variable_name) @variable)])
(for_statement variable: (variable_name) @local)
(command (variable_assignment name: (variable_name) @label))
(variable_assignment name: (variable_name) @assigned)
(command name: (command_name) @_reader argument: (word) @assigned (#eq? @_reader "read") (#match? @assigned "^[A-Za-z_]"))
(unset_command (variable_name) @label)
((variable_name) @name (#match? @name "^[A-Za-z_]"))
