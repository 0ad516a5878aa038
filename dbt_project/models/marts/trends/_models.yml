models:
  - name: trends
    description: >
      One row per file and quarter in which it changed, and one per pair of files with three shared updates and quarter
      in which either did. Only ordinary work within the group size limit counts.
    data_tests:
      - has_grain: {arguments: {columns: [entity, partner, quarter]}}
    columns:
      - {name: entity, description: "The file, or a group in a report."}
      - {name: partner, description: "The pair's other one, which sorts later; empty for a file alone."}
      - {name: quarter, description: "Such as 2024-Q1, by author date in UTC."}
      - {name: updates, description: "The updates of the file, or of either."}
      - {name: shared_updates, description: "Those that changed other code too, or both of the pair."}
      - {name: coupling, description: "The mean number of other files of code in an update. For a pair, `shared_updates` over `updates`."}
      - {name: bug_fixes, description: "The fixes of the file, or of both. Null where the evidence can judge no update."}
      - {name: fix_share, description: "Their share of those updates that it can judge."}
  - name: trend_directions
    description: One row per file or pair of `trends`, comparing the two halves of the time from the first update to the last.
    data_tests:
      - has_grain: {arguments: {columns: [entity, partner]}}
    columns:
      - {name: entity, description: "As in `trends`."}
      - {name: partner, description: "As in `trends`."}
      - {name: coupling_before, description: "Its coupling in the first half."}
      - {name: coupling_lately, description: "The same in the second."}
      - {name: coupling_trend, description: "rising or falling if chance would give so large a difference under once in 100; steady within one standard error; else unclear. Null with under five updates in a half."}
      - {name: fix_before, description: "Its share of fixes in the first half."}
      - {name: fix_lately, description: "The same in the second."}
      - {name: fix_trend, description: "As `coupling_trend`, for that share."}
      - {name: updates, description: "As in `trends`, for the whole time."}
      - {name: shared_updates, description: "As in `trends`, for the whole time."}

unit_tests:
  - name: trends_go_by_quarter_and_share_out_only_judged_updates
    model: trends
    given:
      - input: ref('int_trend_updates')
        rows:
          - {entity: a, updated_at: "2020-01-01", coupling: 3, fix: 1}
          - {entity: a, updated_at: "2020-03-31", coupling: 0}
          - {entity: a, updated_at: "2020-04-01", coupling: 1, fix: 0}
    expect:
      rows:
        - {quarter: 2020-Q1, updates: 2, shared_updates: 1, coupling: 1.5, fix_share: 1}
        - {quarter: 2020-Q2, updates: 1, shared_updates: 1, coupling: 1, fix_share: 0}
  - name: a_direction_needs_more_than_chance
    model: trend_directions
    given:
      - input: ref('int_updates')
        rows: [{updated_at: "2020-01-01"}, {updated_at: "2020-12-31"}]
      - input: ref('int_trend_updates')
        format: csv
        rows: |
          entity,updated_at,coupling,fix
          a,2020-01-01,0,0
          a,2020-01-08,0,0
          a,2020-01-15,0,0
          a,2020-01-22,0,0
          a,2020-02-01,1,1
          a,2020-08-01,3,0
          a,2020-08-08,3,0
          a,2020-08-15,3,0
          a,2020-09-01,2,1
          a,2020-09-08,2,1
          b,2020-09-01,9,1
          burst,2020-01-01,0,0
          burst,2020-01-08,0,0
          burst,2020-01-15,0,0
          burst,2020-01-22,0,0
          burst,2020-02-01,0,0
          burst,2020-08-03,3,1
          burst,2020-08-03,3,1
          burst,2020-08-04,3,1
          burst,2020-08-05,3,1
          burst,2020-08-07,3,1
    expect:
      rows:
        - {entity: a, coupling_trend: rising, fix_trend: steady, fix_before: 0.2, fix_lately: 0.4}
        - {entity: b, coupling_trend: null, fix_trend: null, fix_before: null, fix_lately: 1}
        - {entity: burst, coupling_trend: unclear, fix_trend: unclear, fix_before: 0, fix_lately: 1}
