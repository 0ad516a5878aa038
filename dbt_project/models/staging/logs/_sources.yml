sources:
  - name: logs
    schema: raw
    tables:
      - name: imports
        description: One row per imported export. Those of kind `log` have their rows in `updates` and `changes`.
