models:
  - name: report_word_bags
    description: >
      One row per source file and acceptable word in the title or body of any issue that an update of the file cites
      (thesis 4.10.2), up to the head, or in the period up to the snapshot that an experiment asks for.
    config: { tags: [study] }
    columns:
      - { name: file_id, description: The file. }
      - { name: file, description: Its path. }
      - { name: word, description: "A word or collocation, in lower case.", data_tests: [not_null] }
