"""The review queue: which term comes next, what its card shows, and what is decided."""
