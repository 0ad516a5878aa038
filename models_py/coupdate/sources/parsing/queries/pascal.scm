(comment) @comment
(declUses (moduleName) @include)
(moduleName) @ignore
((pp) @include (#match? @include "^\\{\\$[Ii]([Nn][Cc][Ll][Uu][Dd][Ee])?\\s"))

(defProc) @routine
(declProc name: (identifier) @signature)
(declProc name: (genericDot rhs: (identifier) @signature))
(declArgs) @scope
(exprCall entity: (identifier) @call)
(exprCall entity: (exprDot rhs: (identifier) @reference.routine))
(statement (identifier) @call)
(statement (exprDot rhs: (identifier) @reference.routine))

(declType name: (identifier) @definition.type)
(typeref (identifier) @reference.type)
(typerefPtr (identifier) @reference.type)
(genericDot lhs: (identifier) @reference.type)

(declField (identifier) @definition.data)
(declProp name: (identifier) @definition.data)
(declEnumValue name: (identifier) @definition.data)
(declConst name: (identifier) @variable)
(declVar (identifier) @variable)
(declArg (identifier) @variable)
(exprDot rhs: (identifier) @reference.data)
(identifier) @name
