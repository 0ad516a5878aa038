"""Reads which classes and members a diagram shows, from the formats that hold them as text."""
