sources:
  - name: study
    schema: raw
    tables:
      - name: views
        description: One row per time that someone looked at a file.
      - name: study_request
        description: The data set that the study's views describe. Empty, except while an experiment exports one.
  - name: study_results
    schema: learned
    tables:
      - name: experiment_sweeps
        description: One row per experiment, variant and protocol, with its settings and seed. Equal ones share a sweep.
      - name: experiment_fits
        description: One row per sweep and class ratio.
      - name: experiment_outcomes
        description: Confusion matrices, one row per sweep, ratio, actual class and predicted class.
