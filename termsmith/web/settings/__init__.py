"""A thesaurus's settings, a module per tab."""
