"""WordNet 3.0, compiled once into arrays that every thread and process can share."""

from classifier.core.wordnet.database import WordNet, wordnet
from classifier.core.wordnet.schema import Link, Pos

__all__ = ["Link", "Pos", "WordNet", "wordnet"]
