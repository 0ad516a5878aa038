models:
  - name: py_contents
    description: "One row: what the warehouse holds."
    columns:
      - { name: updates, description: "Updates that changed a file." }
      - { name: authors, description: "Their distinct authors." }
      - { name: first_update, description: "When the first was written." }
      - { name: last_update, description: "When the last was written." }
      - { name: files, description: "Files at the head." }
      - { name: missing_files, description: "Of those, the ones whose content git lacks." }
      - { name: issues, description: "Imported issues." }
      - { name: group_size_limit, description: "The setting `history.group_size_limit` that it was built with." }

  - name: py_periods
    description: "One row per calendar period with an update. The unit is the smallest that shows the history in about 120 bars."
    columns:
      - { name: unit, description: "day, week, month, quarter or year; the same in all rows." }
      - { name: start, description: "When the period starts." }
      - { name: until, description: "When the next one starts." }
      - { name: updates, description: "Updates written in it." }
      - { name: authors, description: "Their distinct authors." }

  - name: py_size_bands
    description: "One row per band of group sizes: 1 to 5 alone, then wider ones, with a border at `history.group_size_limit`."
    columns:
      - { name: smallest, description: "The band's smallest size." }
      - { name: files, description: "The band as text, such as `3`, `6\u201310` or `101+`." }
      - { name: updates, description: "Updates of such a size." }
      - { name: share, description: "Their share of all updates." }
      - { name: counted, description: "False above the limit, where updates make no pairs." }

  - name: py_strongest_couplings
    description: "One row per pair of files of which each is the other's strongest partner, so that one clique of build files cannot fill the list."
    columns:
      - { name: first_file, description: "The path that sorts first." }
      - { name: second_file, description: "The other path." }
      - { name: updates, description: "Updates that changed both; at least two." }
      - { name: overlap, description: "As a share of those that changed either." }
      - { name: strength, description: "The same share if they had also changed apart 20 times, so that 2 of 2 does not beat 90 of 100." }

  - name: py_links_by_year
    description: "One row per year with a commit."
    columns:
      - { name: year, description: "The year in which the commits were written." }
      - { name: updates, description: "How many they are." }
      - { name: linked_updates, description: "Those that cite an issue." }
      - { name: linked_share, description: "Their share." }

  - name: py_update_kinds
    description: "One row per reason why updates say little about which files belong together, and one for the ordinary ones."
    columns:
      - { name: kind, description: "The kind of noise, or else `over N files`, or else `ordinary`." }
      - { name: updates, description: "Updates of that kind." }
      - { name: share, description: "Their share of all updates." }
