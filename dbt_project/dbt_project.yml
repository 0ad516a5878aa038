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
      question:
        +materialized: ephemeral
