"""Finds the terms that a thesaurus already has under another label. See docs/synonyms.md."""

from classifier.core.synonyms.keys import variant_key
from classifier.core.synonyms.matching import Match, matches_find

__all__ = ["Match", "matches_find", "variant_key"]
