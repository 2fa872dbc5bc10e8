"""Matching outside text against the published thesaurus."""
