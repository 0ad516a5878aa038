seeds:
  - name: noise_patterns
    description: Updates that the ranker all but ignores. The pair tables still count them.
    columns:
      - { name: noise, description: "bot, housekeeping, reformat or revert." }
      - { name: field, description: "What the pattern is tried on, in lower case: author, subject, or identity (`name <address>`)." }
      - { name: pattern, description: A regular expression. }
  - name: path_patterns
    description: Gives each file a role from its path. A file that matches none is `source`.
    columns:
      - { name: role, description: What kind of file it is. }
      - { name: priority, description: The lowest that matches wins., data_tests: [unique] }
      - { name: pattern, description: "A regular expression, tried on the path in lower case." }
  - name: fix_patterns
    description: Tells from its message whether an update fixes a bug. One that matches no pattern does not.
    columns:
      - { name: priority, description: The lowest that matches decides., data_tests: [unique] }
      - { name: is_fix, description: What a match means. }
      - { name: field, description: "What the pattern is tried on, in lower case: subject, or the whole message." }
      - { name: pattern, description: A regular expression. }
