name: coupdate
profile: coupdate
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

models:
  coupdate:
    +materialized: view
