"""coupdate: a maintenance warehouse for a codebase."""
