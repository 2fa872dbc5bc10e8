"""The steps from a text's words to its graph. `paper` and `refined` are the two methods."""
