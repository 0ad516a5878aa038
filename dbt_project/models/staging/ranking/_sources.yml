sources:
  - name: ranking
    schema: learned
    tables:
      - name: pair_relevance
        description: The ranker's top suggestions for each file alone, and the update at which it gave them.
