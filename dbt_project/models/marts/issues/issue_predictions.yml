models:
  - name: issue_predictions
    description: One row per issue, judged by a model that did not learn from it.
    columns:
      - name: id
        description: The issue's id in its tracker.
      - name: tracker
        description: The tracker that it is from.
      - name: issue_key
        description: Names the issue among all trackers.
        data_tests: [not_null, unique]
      - name: title
        description: Its title.
      - name: type
        description: The likeliest type.
        data_tests: [not_null]
      - name: bug_probability
        description: The probability that it is a bug.
        data_tests: [not_null]
      - name: probability
        description: The probability of `type`.
      - name: label
        description: The type that the tracker gives it, through the `issue_labels` seed. Null without one.
      - name: likely_mislabelled
        description: Whether its label is more likely wrong than right. `words` and `sentence` say why.
      - name: is_bug
        description: Whether it counts as a real bug, being labelled one beyond doubt, or unlabelled and predicted one.
      - name: words
        description: Up to five words that pushed most towards bug, or for another type away from it.
      - name: sentence
        description: The sentence that pushed most that way.
      - name: model
        description: Whether the project's own labels were learned, or the shipped model answered alone.
        data_tests:
          - accepted_values:
              arguments:
                values: [own, shipped]
      - name: created
        description: When it was filed.
      - name: mislabel
        description: How the label is likely wrong, or null. A false-bug is labelled a bug but is none, a missed-bug the reverse.
        data_tests:
          - accepted_values:
              arguments:
                values: [false-bug, missed-bug]
      - name: bug_share
        description: The estimated share of bugs in its tracker. A label counts as it stands, any other issue by its probability.
