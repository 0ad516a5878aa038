models:
  - name: int_update_fixes
    description: >
      One row per update in a report's period, with whether it fixes a bug. The variable `evidence` chooses how to tell.
      By default that is the issues if any of these updates cites a real bug, and else the seed `fix_patterns`.
    columns:
      - {name: update_seq, description: "The update.", data_tests: [unique, not_null]}
      - {name: evidence, description: "issues or messages, the same in every row."}
      - {name: is_covered, description: "Whether the evidence can judge it."}
      - {name: is_fix, description: "By its message, only ordinary work on code can be one."}
