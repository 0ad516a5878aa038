name: coupdate
profile: coupdate
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

models:
  coupdate:
    +materialized: view
    intermediate:
      index:
        +materialized: table
      # The steps from a question to its features become one query, which the warehouse stores as a view.
      # Spark would compute a step again for each step that reads it.
      question:
        +materialized: "{{ 'table' if target.type == 'spark' else 'ephemeral' }}"
