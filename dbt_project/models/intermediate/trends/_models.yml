models:
  - name: int_trend_updates
    description: >
      One row per entity and ordinary update of it within the group size limit, and one per pair and such update of
      either. A pair needs three shared updates, or the variable `min_shared_updates`.
    columns:
      - {name: partner, description: "The pair's other entity; empty for an entity alone."}
      - {name: coupling, description: "The other entities whose code changed. For a pair, 1 if both changed."}
      - {name: fix, description: "1 or 0. Null if the evidence cannot tell, or only one of a pair changed."}
