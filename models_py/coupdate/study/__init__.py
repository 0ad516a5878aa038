"""The co-update thesis's study, as repeatable experiments on any warehouse."""
