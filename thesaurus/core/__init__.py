"""Language and file formats, on plain data."""
