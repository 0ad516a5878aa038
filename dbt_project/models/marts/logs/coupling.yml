models:
  - name: coupling
    description: >
      One row per pair of existing files that changed together in an update of at most 30 files, counted as
      code-maat counts it, before its other thresholds. `set variable max_changeset_size = N` chooses another size,
      and `set variable min_file_revs = N` leaves rarer files unpaired.
    columns:
      - name: entity
        description: The path that sorts first.
      - name: coupled
        description: The other path.
      - name: degree
        description: The shared revisions as a percentage of the mean, rounded down.
      - name: average_revs
        description: The mean, rounded up.
      - name: mean_revs
        description: The mean of `entity_revs` and `coupled_revs`.
      - name: entity_revs
        description: The updates within the size limit that changed the first file.
      - name: coupled_revs
        description: The same for the other file.
      - name: shared_revs
        description: The updates within the size limit that changed both.

unit_tests:
  - name: coupling_rounds_like_code_maat_and_drops_large_updates
    model: coupling
    given:
      - input: ref('int_changesets')
        format: csv
        rows: |
          changeset,entity,size
          1,b,30
          1,a,30
          2,b,1
          3,b,31
          3,a,31
    expect:
      rows: [{entity: a, coupled: b, degree: 66, average_revs: 2, shared_revs: 1}]
