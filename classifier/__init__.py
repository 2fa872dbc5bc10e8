"""Evidence, models, suggestions and the review queue."""
