"""What a picture can be."""

STATIC_KINDS = ("class", "component")
KINDS = (*STATIC_KINDS, "sequence", "use_case", "activity", "state", "other_diagram", "not_a_diagram")
