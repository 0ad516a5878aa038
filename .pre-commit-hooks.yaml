- id: coupdate-check
  name: coupdate check
  description: Names the files that the staged change probably forgot.
  entry: coupdate check --staged
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]

- id: coupdate-build
  name: coupdate build
  description: Brings the warehouse that coupdate-check reads up to date.
  entry: coupdate build
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [manual]
