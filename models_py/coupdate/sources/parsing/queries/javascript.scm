; JavaScript, added to the patterns of ecmascript.scm.
(formal_parameters (identifier) @local)
(class_heritage (identifier) @reference.type)
(field_definition property: (_) @definition.data)
