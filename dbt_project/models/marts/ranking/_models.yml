models:
  - name: pair_relevance
    description: "One row per file and each of its top ten suggestions when it is asked about alone: the learned relation."
    data_tests:
      - has_grain: { arguments: { columns: [file, partner] } }
    columns:
      - { name: file, description: "A file at the head.", data_tests: [not_null] }
      - { name: partner, description: "The file that goes with it.", data_tests: [not_null] }
      - { name: probability, description: "That the partner changes too, given that the change is not finished." }

  - name: hidden_couplings
    description: "One row per strong pair in different folders of which neither includes, uses or names the other, or is a test or document named after it."
    data_tests:
      - has_grain: { arguments: { columns: [first_file, second_file] } }
    columns:
      - { name: first_file, description: "The file whose path sorts first, unless only the other has one of `history.first_extensions`.", data_tests: [not_null] }
      - { name: second_file, description: "The other file.", data_tests: [not_null] }
      - { name: probability, description: "The higher of the two directions." }
      - { name: updates, description: "Updates that changed both." }
