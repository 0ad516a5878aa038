sources:
  - name: issues
    schema: learned
    tables:
      - name: issue_predictions
        description: One row per issue, as the latest build classified it.
