"""What a training reads from the database, and what it writes back."""
