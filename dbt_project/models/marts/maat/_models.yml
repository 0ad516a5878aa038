models:
  - name: entity_authors
    description: "One row per entity, with its number of authors: code-maat's `authors`."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: n_authors, description: "How many authors changed it." }
      - { name: n_revs, description: "How many commits did." }

  - name: abs_churn
    description: "One row per day with a change, deleted files included."
    data_tests:
      - has_grain: { arguments: { columns: [date] } }
    columns:
      - { name: date, description: "The author's day in a log that gives only days, and otherwise in UTC." }
      - { name: added, description: "Lines added; null if not counted." }
      - { name: deleted, description: "Lines removed; null if not counted." }
      - { name: commits, description: "The commits." }

  - name: author_churn
    description: "One row per author, deleted files included."
    data_tests:
      - has_grain: { arguments: { columns: [author] } }
    columns:
      - { name: author, description: "The author, or their team." }
      - { name: added, description: "Lines added; null if not counted." }
      - { name: deleted, description: "Lines removed; null if not counted." }
      - { name: commits, description: "The commits." }

  - name: entity_churn
    description: "One row per entity, with the lines that were added to it and removed."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: added, description: "Lines added; null if not counted." }
      - { name: deleted, description: "Lines removed; null if not counted." }
      - { name: commits, description: "The commits." }

  - name: entity_ownership
    description: "One row per entity and author, with their lines."
    data_tests:
      - has_grain: { arguments: { columns: [entity, author] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: author, description: "The author, or their team." }
      - { name: added, description: "Lines added; null if not counted." }
      - { name: deleted, description: "Lines removed; null if not counted." }

  - name: entity_effort
    description: "One row per entity and author, with their commits."
    data_tests:
      - has_grain: { arguments: { columns: [entity, author] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: author, description: "The author, or their team." }
      - { name: author_revs, description: "The author's commits to it." }
      - { name: total_revs, description: "Everyone's." }

  - name: main_dev
    description: "One row per entity, with who added most. Of equals, the one whose latest change is oldest."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: main_dev, description: "The author with the most added lines." }
      - { name: added, description: "How many that author has." }
      - { name: total_added, description: "How many all have." }
      - { name: ownership, description: "The share, to two significant digits." }

  - name: refactoring_main_dev
    description: "One row per entity, with who removed most. Of equals, the one whose latest change is oldest."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: main_dev, description: "The author with the most removed lines." }
      - { name: removed, description: "How many that author has." }
      - { name: total_removed, description: "How many all have." }
      - { name: ownership, description: "The share, to two significant digits." }

  - name: main_dev_by_revs
    description: "One row per entity, with who changed it most often. Of equals, the one who changed it last."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: main_dev, description: "The author with the most commits." }
      - { name: added, description: "How many that author has." }
      - { name: total_added, description: "How many all have." }
      - { name: ownership, description: "The share, to two significant digits." }

  - name: fragmentation
    description: "One row per entity, with how its commits are spread over authors."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: fractal_value, description: "1 less the sum of the squares of the authors' shares, to two significant digits." }
      - { name: total_revs, description: "Its commits." }

  - name: communication
    description: "One row per two authors who changed the same entity, in both orders, deleted files included."
    data_tests:
      - has_grain: { arguments: { columns: [author, peer] } }
    columns:
      - { name: author, description: "The author, or their team." }
      - { name: peer, description: "The other one." }
      - { name: shared, description: "The entities that both changed." }
      - { name: average, description: "The mean of the numbers of entities that each changed, rounded up." }
      - { name: strength, description: "`shared` as a percentage of `average`, rounded down." }

  - name: entity_age
    description: "One row per entity, with the time since its last change: code-maat's `age`. `set variable age_time_now = 'YYYY-MM-DD'` counts to the start of that day in place of today."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: age_months, description: "Whole months." }

  - name: entity_messages
    description: "One row per entity and message of a commit that changed it, from which code-maat's `messages` is a sum."
    data_tests:
      - has_grain: { arguments: { columns: [entity, message] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: message, description: "A repository's subject line, or a log's message." }
      - { name: revs, description: "The changes with that message." }

  - name: history_summary
    description: "One row of totals, deleted files included: code-maat's `summary`."
    columns:
      - { name: commits, description: "The commits that changed a file." }
      - { name: entities, description: "The files or groups." }
      - { name: entities_changed, description: "The changes to them." }
      - { name: authors, description: "The authors or teams." }

  - name: maat_identity
    description: "One row per change as the analyses see it, deleted files included: code-maat's `identity`."
    columns:
      - { name: author, description: "The author, or their team." }
      - { name: rev, description: "The commit's id, or a rolling period's last day with a change." }
      - { name: date, description: "The commit's day." }
      - { name: entity, description: "A file's current path, or a group." }
      - { name: message, description: "A repository's subject line, or a log's message." }
      - { name: loc_added, description: "Lines added; null if not counted." }
      - { name: loc_deleted, description: "Lines removed; null if not counted." }
      - { name: is_binary, description: "Whether git counts no lines in it." }
      - { name: is_listed, description: "False for a deleted file." }
      - { name: log_order, description: "Rises as in code-maat's log: the newest commit first, or the oldest period." }

unit_tests:
  - name: entity_authors_sum_their_revisions
    model: entity_authors
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 1, added: 1, deleted: 4, log_order: -9}
          - {entity: a, author: B, revs: 7, added: 7, deleted: 4, log_order: -2}
    expect:
      rows:
        - {entity: a, n_authors: 2, n_revs: 8}

  - name: abs_churn_counts_deleted_files_and_a_commit_once
    model: abs_churn
    given:
      - input: ref('int_maat_changes')
        rows:
          - {day: 2020-01-01, author: A, entity: a, is_listed: true, changeset: 1, added: 3, deleted: 1}
          - {day: 2020-01-01, author: A, entity: gone, is_listed: false, changeset: 1, added: 4, deleted: 0}
    expect:
      rows:
        - {date: 2020-01-01, added: 7, deleted: 1, commits: 1}

  - name: author_churn_counts_deleted_files_and_a_commit_once
    model: author_churn
    given:
      - input: ref('int_maat_changes')
        rows:
          - {day: 2020-01-01, author: A, entity: a, is_listed: true, changeset: 1, added: 3, deleted: 1}
          - {day: 2020-01-01, author: A, entity: gone, is_listed: false, changeset: 1, added: 4, deleted: 0}
    expect:
      rows:
        - {author: A, added: 7, deleted: 1, commits: 1}

  - name: entity_churn_leaves_deleted_files_out
    model: entity_churn
    given:
      - input: ref('int_maat_changes')
        rows:
          - {day: 2020-01-01, author: A, entity: a, is_listed: true, changeset: 1, added: 3, deleted: 1}
          - {day: 2020-01-01, author: A, entity: gone, is_listed: false, changeset: 1, added: 4, deleted: 0}
    expect:
      rows:
        - {entity: a, added: 3, deleted: 1, commits: 1}

  - name: entity_ownership_keeps_each_authors_lines
    model: entity_ownership
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 1, added: 1, deleted: 4, log_order: -9}
          - {entity: a, author: B, revs: 7, added: 7, deleted: 4, log_order: -2}
    expect:
      rows:
        - {author: A, added: 1, deleted: 4}
        - {author: B, added: 7, deleted: 4}

  - name: entity_effort_has_the_total_beside_each_author
    model: entity_effort
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 1, added: 1, deleted: 4, log_order: -9}
          - {entity: a, author: B, revs: 7, added: 7, deleted: 4, log_order: -2}
    expect:
      rows:
        - {author: A, author_revs: 1, total_revs: 8}
        - {author: B, author_revs: 7, total_revs: 8}

  - name: main_dev_rounds_a_half_up_and_takes_no_lines
    model: main_dev
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 1, added: 1, deleted: 4, log_order: -9}
          - {entity: a, author: B, revs: 7, added: 7, deleted: 4, log_order: -2}
          - {entity: picture, author: A, added: 0, log_order: -1}
    expect:
      rows:
        - {main_dev: B, added: 7, total_added: 8, ownership: 0.88}
        - {main_dev: A, added: 0, total_added: 0, ownership: 0.0}

  - name: refactoring_main_dev_gives_a_tie_to_the_earlier_author
    model: refactoring_main_dev
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 1, added: 1, deleted: 4, log_order: -9}
          - {entity: a, author: B, revs: 7, added: 7, deleted: 4, log_order: -2}
    expect:
      rows:
        - {main_dev: B, removed: 4, total_removed: 8, ownership: 0.5}

  - name: main_dev_by_revs_gives_a_tie_to_the_later_author
    model: main_dev_by_revs
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 2, log_order: -1}
          - {entity: a, author: B, revs: 2, log_order: -5}
    expect:
      rows:
        - {main_dev: B, added: 2, total_added: 4, ownership: 0.5}

  - name: fragmentation_has_two_significant_digits
    model: fragmentation
    given:
      - input: ref('int_maat_shares')
        rows:
          - {entity: a, author: A, revs: 39}
          - {entity: a, author: B, revs: 1}
    expect:
      rows:
        - {entity: a, fractal_value: 0.049, total_revs: 40}

  - name: communication_counts_entities_and_not_commits
    model: communication
    given:
      - input: ref('int_maat_changes')
        rows:
          - {entity: a, author: A}
          - {entity: a, author: A}
          - {entity: b, author: A}
          - {entity: a, author: B}
    expect:
      rows:
        - {author: A, peer: B, shared: 1, average: 2, strength: 50}
        - {author: B, peer: A, shared: 1, average: 2, strength: 50}

  - name: entity_age_counts_whole_months_before_the_day
    model: entity_age
    overrides:
      macros: {query_variable: "'2021-02-28'"}
    given:
      - input: ref('int_maat_changes')
        rows:
          - {entity: a, is_listed: true, day: 2021-01-31}
          - {entity: a, is_listed: true, day: 2021-02-28}
          - {entity: b, is_listed: true, day: 2021-02-01}
    expect:
      rows:
        - {entity: a, age_months: 1}
        - {entity: b, age_months: 0}

  - name: entity_messages_count_equal_messages
    model: entity_messages
    given:
      - input: ref('maat_identity')
        rows:
          - {entity: a, message: fix, is_listed: true}
          - {entity: a, message: fix, is_listed: true}
          - {entity: b, message: fix, is_listed: false}
    expect:
      rows:
        - {entity: a, message: fix, revs: 2}

  - name: history_summary_counts_deleted_files
    model: history_summary
    given:
      - input: ref('int_maat_changes')
        rows:
          - {day: 2020-01-01, author: A, entity: a, is_listed: true, changeset: 1, added: 3, deleted: 1}
          - {day: 2020-01-01, author: A, entity: gone, is_listed: false, changeset: 1, added: 4, deleted: 0}
    expect:
      rows:
        - {commits: 1, entities: 2, entities_changed: 2, authors: 1}

  - name: maat_identity_has_a_repositorys_subjects_and_a_logs_messages
    model: maat_identity
    given:
      - input: ref('int_maat_changes')
        rows:
          - {commit_seq: 1, entity: a}
          - {commit_seq: 2, entity: b}
      - input: ref('int_commits')
        rows:
          - {commit_seq: 1, source: repository, subject: one, message: one more}
          - {commit_seq: 2, source: log, subject: two, message: two more}
      - input: source('logs', 'imports')
        rows:
          - {name: log}
    expect:
      rows:
        - {entity: a, message: one}
        - {entity: b, message: two more}
