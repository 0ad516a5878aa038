; TypeScript, added to the patterns of ecmascript.scm.
(import_require_clause source: (string) @include)

(function_signature name: (identifier) @declaration.routine)
(method_signature name: (property_identifier) @declaration.routine)
(abstract_method_signature name: (property_identifier) @declaration.routine)

(abstract_class_declaration name: (type_identifier) @definition.type)
(interface_declaration name: (type_identifier) @definition.type)
(type_alias_declaration name: (type_identifier) @definition.type)
(enum_declaration name: (identifier) @definition.type)
(type_parameter name: (type_identifier) @local)
(infer_type . (type_identifier) @local)
(mapped_type_clause name: (type_identifier) @local)
(index_signature name: (identifier) @local)
(internal_module name: (identifier) @definition.data)
(extends_clause value: (identifier) @reference.type)
(type_identifier) @reference.type

(public_field_definition name: (property_identifier) @definition.data)
(property_signature name: (property_identifier) @definition.data)
(enum_body (property_identifier) @definition.data)
(enum_assignment name: (property_identifier) @definition.data)
(required_parameter pattern: (identifier) @local)
(optional_parameter pattern: (identifier) @local)
