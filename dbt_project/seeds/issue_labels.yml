seeds:
  - name: issue_labels
    description: >
      One row per tracker label or issue type that says what an issue is. To change it, put a seed of the same
      name in your own dbt project.
    config:
      column_types:
        label: string
        type: string
    columns:
      - name: label
        description: Case, punctuation, emoji and a prefix such as `type:` or `kind/` are ignored when it is matched.
        data_tests: [not_null, unique]
      - name: type
        description: The type that it stands for. Only `bug` is special. Empty when the label says nothing.
