"""What the pages share: text, tables, charts and controls."""
