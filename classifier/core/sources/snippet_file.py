"""Snippets that were gathered beforehand: JSON Lines with `term` and `snippets`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from classifier.core.evidence import Snippet, Source
from thesaurus.core.errors import InputError
from thesaurus.core.json_lines import json_lines_read, text_field, text_repair
from thesaurus.core.language import fold, tidy

SIZE_LIMIT = 1024 * 2**20  # all of it is held in memory


class SnippetFile(Source):
    """Looks a term up as written, then without case and accents: "Turkey" is not "turkey"."""

    def __init__(self, path: Path) -> None:
        self._exact: dict[str, list[str]] = {}
        self._folded: dict[str, list[str]] = {}
        with path.open("rb") as file:
            for line, row in json_lines_read(file, path.name, limit=SIZE_LIMIT):
                place = f"{path.name}, line {line}"
                term = tidy(text_field(row, "term", place))
                texts = self._exact.setdefault(term, [])
                texts += _texts(row, place)
                self._folded.setdefault(fold(term), texts)
        if not self._exact:
            raise InputError(f"{path.name} is empty.")

    def search(self, term: str, limit: int) -> Sequence[Snippet]:
        texts = self._exact.get(tidy(term))
        if texts is None:
            texts = self._folded.get(fold(term), [])
        return [Snippet(text) for text in dict.fromkeys(texts)][:limit]


def _texts(row: dict[str, Any], place: str) -> list[str]:
    texts = row.get("snippets")
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{place}: expected a list of texts in a field named “snippets”.")
    return [text_repair(text) for text in texts if text.strip()]
