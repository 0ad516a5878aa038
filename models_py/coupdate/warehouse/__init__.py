"""The warehouse on disk, and the build that fills it."""
