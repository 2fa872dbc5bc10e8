"""Editing terms. Every edit is facts removed and facts added, which an undo swaps."""
