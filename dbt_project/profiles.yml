coupdate:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('COUPDATE_WAREHOUSE', '../.coupdate') }}/warehouse.duckdb"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('COUPDATE_MEMORY_LIMIT', '4GiB') }}"
      settings:
        timezone: UTC
        enable_progress_bar: false
    # Uses the session that `coupdate build --engine spark` has started and given the raw tables.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 4
    # Compiles the SQL for sqlfluff, without a warehouse.
    lint:
      type: duckdb
      path: ":memory:"
