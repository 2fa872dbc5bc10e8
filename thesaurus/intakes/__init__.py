"""Adding terms from a table, and taking such an addition back."""
