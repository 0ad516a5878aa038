models:
  - name: stg_updates
    description: "One row per source and update, merges included."
    data_tests:
      - has_grain: { arguments: { columns: [source, update_id] } }
    columns:
      - { name: update_id, description: "A commit id, or a log's own id.", data_tests: [not_null] }
      - { name: source, description: "`git`, `git/NAME` for one of several repositories, or the name of an imported log.", data_tests: [not_null] }
      - { name: position, description: "Its place within its source, oldest first." }
      - { name: updated_at, description: "When it was written, in UTC." }
      - { name: landed_at, description: "When it reached the main line. Never decreases with position." }
      - { name: author, description: "After `.mailmap`." }
      - { name: message, description: "The whole message." }
      - { name: repeats, description: "The earlier commit that made the same change on another branch, if any." }
      - { name: is_merge, description: "It has several parents." }
      - { name: is_boundary, description: "The oldest commit of a shallow clone, whose real change is unknown." }
      - { name: is_blame_ignored, description: "`.git-blame-ignore-revs` lists it." }
