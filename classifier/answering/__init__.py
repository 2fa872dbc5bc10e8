"""Categorizes terms on request, without adding them to the thesaurus."""
