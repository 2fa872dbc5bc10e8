"""A thesaurus's web sources: their settings, their queues, and their state."""
