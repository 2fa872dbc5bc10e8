"""Background work. A job is a row; a broker, if there is one, only wakes workers."""
