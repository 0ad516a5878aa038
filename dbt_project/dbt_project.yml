name: coupdate
profile: coupdate
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

# Limits that several models share, or that Python reads too. The shipped ranker was trained with these.
vars:
  candidates: 100  # files that a question's features are computed for
  description_length: 4000  # characters of a description or an issue that count
  files_per_word: 120  # a common word keeps the files that it says most about
  remembered_diffs: 1000  # updates back in which the names of diffs are looked up
  remembered_messages: 50000  # updates back in which the words of messages are looked up

models:
  coupdate:
    # Spark plans a view anew for each reader, and plans slowly.
    +materialized: "{{ 'table' if target.type == 'spark' else 'view' }}"
    +persist_docs:
      relation: "{{ (target.type != 'spark') | as_bool }}"
      columns: "{{ (target.type != 'spark') | as_bool }}"
    # A first question does not wait for the views that only reports read.
    marts:
      diagrams:
        diagram_code:
          +tags: report
        diagram_names:
          +tags: report
        stale_diagrams:
          +tags: report
      maat:
        +tags: report
      knowledge:
        knowledge:
          +tags: report
        owners:
          +tags: report
      issues:
        bug_fixes:
          +tags: report
        hotspot_pairs:
          +tags: report
      repositories:
        +tags: report
      routines:
        +tags: report
      trends:
        +tags: report
    interface:
      diagrams:
        +tags: report
      reports:
        py_distant_partners:
          +tags: report
        py_routine_versions:
          +tags: report
    intermediate:
      diagrams:
        +tags: report
      maat:
        +tags: report
      repositories:
        +tags: report
      routines:
        +tags: report
      trends:
        +tags: report
      index:
        +materialized: table
      # The steps from a question to its features become one query, which the warehouse stores as a view.
      question:
        +materialized: "{{ 'table' if target.type == 'spark' else 'ephemeral' }}"
