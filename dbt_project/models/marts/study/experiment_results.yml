models:
  - name: experiment_results
    description: >
      One row per experiment, variant, protocol and class ratio: the columns of the thesis's appendix C, as fractions,
      on the whole skewed test set. A share of nothing is 0.
    columns:
      - { name: experiment, description: Its name; 1 to 21 are those of table 4.47., data_tests: [not_null] }
      - { name: variant, description: "Tells apart the rows of one experiment, or is empty." }
      - name: protocol
        description: The thesis's own, whose figures flatter, or from earlier data only.
        data_tests: [{ accepted_values: { arguments: { values: [thesis, earlier-data] } } }]
      - { name: ratio, description: Not Relevant examples asked for each Relevant one in training. }
      - { name: precision, description: "Of the pairs called Relevant, the share that are." }
      - { name: recall, description: "Of the Relevant pairs, the share that are called so." }
      - { name: f_measure, description: "F1, the harmonic mean of those two." }
      - { name: true_positive_rate, description: The same as recall. }
      - { name: false_positive_rate, description: "Of the other pairs, the share that are called Relevant." }
      - { name: distance, description: "From the perfect classifier on the ROC plot, over the diagonal's length." }
      - { name: not_relevant_precision, description: Precision of the class Not Relevant. }
      - { name: not_relevant_recall, description: Recall of the class Not Relevant. }
      - { name: potentially_relevant_precision, description: "Precision of the third class, if the test set has it." }
      - { name: potentially_relevant_recall, description: "Recall of the third class, if the test set has it." }
      - { name: error, description: The share of all test examples that get the wrong class. }
      - { name: tree_size, description: "Leaves of the tree or of all boosted trees, intervals of 1R, or balls." }
      - { name: attributes, description: Columns of the training matrix. }
      - { name: training_relevant, description: "Relevant training examples, before any noise removal." }
      - { name: training_not_relevant, description: "Not Relevant ones: the ratio times as many, if there are enough." }
      - { name: test_relevant, description: Relevant test examples. }
      - { name: test_not_relevant, description: Not Relevant test examples. }
      - { name: learner, description: What learned. }
      - { name: since, description: The start of the period. }
      - { name: split, description: Where a chronological test period starts. }
      - { name: until, description: "The end of the period, itself outside it." }
      - { name: seed, description: Drew the hold-out and the samples. }
      - name: trained_ratio
        description: Not Relevant examples that training had for each Relevant one. Below `ratio` if they ran out.
