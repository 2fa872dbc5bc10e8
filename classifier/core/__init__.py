"""Term categorization, on plain data and arrays."""
