(block_mapping_pair key: (_) @key)
(flow_pair key: (_) @key)
