"""Files on their way in, and the editions that they became."""
