"""Learned models as plain arrays: they run no code when loaded, and answer with NumPy alone."""
