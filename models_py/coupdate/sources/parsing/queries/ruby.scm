(comment) @comment
((call !receiver method: (identifier) @_loader arguments: (_)) @include
  (#any-of? @_loader "require" "require_relative" "load" "autoload"))

(method name: [(identifier) @definition.routine (constant) @definition.routine (setter (identifier) @definition.routine)]) @routine
(singleton_method name: [(identifier) @definition.routine (setter (identifier) @definition.routine)]) @routine
[(method name: (operator)) (block) (do_block) (lambda)] @scope
(setter (identifier) @setter)
(assignment left: (call method: (identifier) @setter))
(alias name: (_) @definition.routine)
(alias alias: (_) @reference.routine)
(call !receiver method: (identifier) @_maker arguments: (argument_list (simple_symbol) @definition.routine)
  (#any-of? @_maker "attr" "attr_reader" "attr_writer" "attr_accessor" "def_delegators" "delegate" "cattr_accessor"
    "mattr_accessor" "class_attribute"))
(call method: (identifier) @_maker arguments: (argument_list . (simple_symbol) @definition.routine)
  (#any-of? @_maker "alias_method" "define_method" "define_singleton_method" "scope" "let" "let!" "has_many" "has_one"
    "belongs_to"))
(call method: (identifier) @_caller arguments: (argument_list . (simple_symbol) @reference.routine)
  (#any-of? @_caller "send" "__send__" "public_send" "method" "instance_method" "before_action" "after_action"
    "before_save" "after_save" "validate"))
(call method: (identifier) @_caller arguments: (argument_list (simple_symbol) @reference.routine)
  (#any-of? @_caller "private" "protected" "public" "module_function" "private_class_method" "helper_method"
    "alias_method" "ruby2_keywords"))
(block_argument (simple_symbol) @reference.routine)
(call method: (identifier) @reference.routine)

(class name: [(constant) @definition.type (scope_resolution name: (constant) @definition.type)])
(module name: [(constant) @definition.type (scope_resolution name: (constant) @definition.type)])
(superclass [(constant) @reference.type (scope_resolution name: (constant) @reference.type)])
(call receiver: [(constant) @reference.type (scope_resolution name: (constant) @reference.type)])
(scope_resolution scope: (constant) @reference.type)

(assignment left: [(constant) (instance_variable) (class_variable) (global_variable)] @definition.data)
(operator_assignment left: [(constant) (instance_variable) (class_variable) (global_variable)] @definition.data)
(left_assignment_list [(constant) (instance_variable)] @definition.data)
(assignment left: (identifier) @local)
(operator_assignment left: (identifier) @local operator: "||=")
(left_assignment_list (identifier) @local)
(rest_assignment (identifier) @local)
(destructured_left_assignment (identifier) @local)
(method_parameters (identifier) @local)
(block_parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(destructured_parameter (identifier) @local)
(optional_parameter name: (identifier) @local)
(keyword_parameter name: (identifier) @local)
(splat_parameter (identifier) @local)
(hash_splat_parameter (identifier) @local)
(block_parameter (identifier) @local)
(exception_variable (identifier) @local)
(for pattern: (identifier) @local)
[(constant) (instance_variable) (class_variable) (global_variable)] @reference.data
(identifier) @name
