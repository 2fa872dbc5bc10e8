"""Documents and their concept graphs."""
