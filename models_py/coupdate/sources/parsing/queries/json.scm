(pair key: (_) @key)
