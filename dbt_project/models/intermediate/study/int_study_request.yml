models:
  - name: int_study_request
    description: >
      One row: the data set that the other study views describe. `coupdate experiment` asks for each in turn. At any
      other time the row names the head and wants no pairs, so nothing here is quadratic in a plain `dbt build`.
    config: { tags: [study] }
    columns:
      - { name: as_of, description: "The snapshot that gives files, attributes and words.", data_tests: [unique] }
      - { name: extensions, description: "File types, with spaces between them. Empty means source files." }
      - { name: first_extensions, description: The types that a pair's first file may have. Empty means any. }
      - { name: after_seq, description: Updates after this one give labels and report words. }
      - { name: until_seq, description: The last update that gives labels. }
      - { name: group_size_limit, description: "The largest update that makes pairs Relevant, or 0 for no limit." }
      - { name: repeated, description: Whether a Relevant pair is an example once for each of its updates. }
      - { name: known_after_seq, description: Pairs changed together after this update are never Not Relevant... }
      - { name: known_until_seq, description: "...if that was no later than this one." }
      - { name: views_after, description: Views from this time on give the third class. Null for two classes. }
      - { name: views_until, description: Views from this time on do not count. }
      - { name: seed, description: Draws the hold-out. }
      - { name: vocabulary_size, description: The most words in a vocabulary taken from the data. }
      - { name: wants_pairs, description: False when no experiment is asking. }
