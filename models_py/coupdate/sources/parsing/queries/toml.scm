(pair . (_) @key)
(table . (_) @key)
(table_array_element . (_) @key)
