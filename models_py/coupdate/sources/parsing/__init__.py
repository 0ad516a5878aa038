"""The parse database: what each version of each file defines, uses, includes and says."""
