"""Sources read a format and land rows in raw tables. They never join or count."""
