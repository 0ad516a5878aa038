name: coupdate
description: Names the lines that a pull request breaks, and what it probably forgot.
branding: { icon: git-pull-request, color: blue }

inputs:
  fail-on:
    description: "`broken`, `likely` or `never`: the least sure warning that fails the job."
    default: broken
  comment:
    description: "Whether to keep a comment on the pull request up to date. It needs `pull-requests: write`."
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  sarif:
    description: The path of a pull request's warnings as SARIF.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with: { python-version: "3.11", update-environment: false }

    # -I keeps the checked-out repository off Python's path, so that none of its files is run.
    - name: Install coupdate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/coupdate"
        "$RUNNER_TEMP/coupdate/bin/python" -I -m pip install --quiet -c "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"

    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/coupdate-warehouse
        key: coupdate-${{ github.event.pull_request.base.sha || github.sha }}
        restore-keys: coupdate-

    # Only a branch builds. Its pull requests can read its cache, but not one another's.
    - name: Build the warehouse
      if: ${{ !github.event.pull_request }}
      shell: bash
      run: |
        "$RUNNER_TEMP/coupdate/bin/coupdate" build . --warehouse "$RUNNER_TEMP/coupdate-warehouse"
        # What check says of the changes that land keeps its share of false alarms true.
        if git rev-parse --quiet --verify HEAD~1 >/dev/null; then
          "$RUNNER_TEMP/coupdate/bin/coupdate" check --base HEAD~1 --warehouse "$RUNNER_TEMP/coupdate-warehouse" >/dev/null
        fi

    - if: ${{ !github.event.pull_request }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/coupdate-warehouse
        key: coupdate-${{ github.sha }}

    - id: check
      name: Check the pull request
      if: ${{ github.event.pull_request }}
      shell: bash
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        COMMENT: ${{ inputs.comment }}
        TOKEN: ${{ inputs.token }}
      run: |
        "$RUNNER_TEMP/coupdate/bin/python" -I "$GITHUB_ACTION_PATH/action/pull_request.py"
