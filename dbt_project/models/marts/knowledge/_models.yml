models:
  - name: contributions
    description: "One row per commit, existing file that it changed, and person who wrote it. Bots, reformatting and reverts are left out."
    columns:
      - { name: source, description: "The repository or log." }
      - { name: commit_id, description: "The commit." }
      - { name: commit_seq, description: "Its place in history." }
      - { name: authored_at, description: "When it was written, in UTC." }
      - { name: file_id, description: "The file, through all its renames." }
      - { name: file, description: "Its path at the head." }
      - { name: author, description: "An author or co-author." }
      - { name: credit, description: "Their equal part of the commit: 1 for a sole author." }
      - { name: lines, description: "That part of the added lines; null if not counted." }

  - name: knowledge
    description: "One row per file or group and person who wrote some of it. `set variable active_days = N` changes who has left."
    data_tests:
      - has_grain: { arguments: { columns: [entity, author] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: author, description: "An author or co-author." }
      - { name: person, description: "The author, or their team." }
      - { name: lines, description: "Their part of the lines ever added to it." }
      - { name: commits, description: "The commits to it in which they had a part." }
      - { name: share, description: "Their share of its lines or, if it has none, of its commits." }
      - { name: last_changed_at, description: "Their latest change to it." }
      - { name: has_left, description: "Whether they made no commit anywhere in the 365 days up to anyone's latest." }

  - name: owners
    description: "One row per file or group, with who knows it."
    data_tests:
      - has_grain: { arguments: { columns: [entity] } }
    columns:
      - { name: entity, description: "A file's current path, or a group." }
      - { name: lines, description: "The lines that people ever added to it; null if not counted." }
      - { name: authors, description: "How many people, or teams, wrote them." }
      - { name: main_author, description: "Who wrote most. Of equals, who changed it last." }
      - { name: main_share, description: "Their share." }
      - { name: second_author, description: "Who is next." }
      - { name: second_share, description: "Their share." }
      - { name: bus_factor, description: "The fewest people who together wrote more than half." }
      - { name: concentration, description: "The sum of the squares of all shares: 1 for one author, and 1/N for N equal ones." }
      - { name: left_share, description: "The share of those who have left." }
      - { name: best_remaining, description: "Who wrote most among those who have not." }
      - { name: is_lost, description: "Whether those who remain together wrote less than 5%." }

unit_tests:
  - name: contributions_share_a_commit_among_its_people
    model: contributions
    given:
      - input: ref('commit_authors')
        rows:
          - {commit_seq: 1, author: A, is_bot: false}
          - {commit_seq: 1, author: B, is_bot: false}
          - {commit_seq: 1, author: bot, is_bot: true}
          - {commit_seq: 2, author: C, is_bot: false}
      - input: ref('commits')
        rows:
          - {commit_seq: 1}
          - {commit_seq: 2, noise: reformat}
      - input: ref('changes')
        rows:
          - {commit_seq: 1, is_present: true, added_lines: 10}
          - {commit_seq: 2, is_present: true, added_lines: 99}
    expect:
      rows:
        - {author: A, credit: 0.5, lines: 5}
        - {author: B, credit: 0.5, lines: 5}

  - name: knowledge_falls_back_on_commits_and_marks_who_left
    model: knowledge
    given:
      - input: ref('commit_authors')
        rows:
          - {commit_seq: 1, author: A, authored_at: 2020-01-01, is_bot: false}
          - {commit_seq: 2, author: B, authored_at: 2022-01-01, is_bot: false}
      - input: ref('int_commits')
        rows:
          - {commit_seq: 1, landed_at: 2020-01-01}
          - {commit_seq: 2, landed_at: 2022-01-01}
      - input: ref('int_scope_people')
        rows: []
      - input: ref('int_scope_files')
        rows:
          - {file_id: 1, entity: code}
          - {file_id: 2, entity: picture}
      - input: ref('files')
        rows:
          - {file_id: 1}
          - {file_id: 2}
      - input: ref('contributions')
        rows:
          - {file_id: 1, author: A, commit_seq: 1, credit: 1, lines: 30}
          - {file_id: 1, author: B, commit_seq: 2, credit: 1, lines: 10}
          - {file_id: 2, author: A, commit_seq: 1, credit: 1, lines: 0}
    expect:
      rows:
        - {entity: code, person: A, share: 0.75, has_left: true}
        - {entity: code, person: B, share: 0.25, has_left: false}
        - {entity: picture, person: A, share: 1, has_left: true}

  - name: owners_need_more_than_half_and_more_than_a_typo
    model: owners
    given:
      - input: ref('knowledge')
        rows:
          - {entity: a, person: A, share: 0.5, has_left: true}
          - {entity: a, person: B, share: 0.49, has_left: true}
          - {entity: a, person: C, share: 0.01, has_left: false}
    expect:
      rows:
        - {main_author: A, second_author: B, bus_factor: 2, left_share: 0.99, best_remaining: C, is_lost: true}
