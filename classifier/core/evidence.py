"""Snippets, and the interface of everything that finds them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, zip_longest
from typing import Any

from thesaurus.core.errors import TermsmithError
from thesaurus.core.language import fold

SNIPPETS_PER_TERM = 10  # the paper found no gain beyond ten
MOST_SNIPPETS = 50
OWN_NOTE = "Its own note"
OWN_LABELS = "Its other labels"

_NOT_A_LETTER = re.compile(r"\W+")
_KEY_LENGTH = 80  # search engines cut one sentence at different places


@dataclass(frozen=True, slots=True)
class Credit:
    """Where a snippet was found, and on what terms it may be reused."""

    source: str
    licence: str = ""
    licence_url: str = ""


@dataclass(frozen=True, slots=True)
class Snippet:
    """Plain text about a term. `partial` if it is only about one of the term's words."""

    text: str
    title: str = ""
    url: str = ""
    partial: bool = False
    credit: Credit | None = None

    @property
    def key(self) -> str:
        """What its repeats share, whatever their case, punctuation and ending."""
        return (_NOT_A_LETTER.sub("", fold(self.text)) or self.text)[:_KEY_LENGTH]

    @property
    def row(self) -> tuple[str, str, str, bool]:
        """As it is stored."""
        return self.text, self.title, self.url, self.partial


def snippets_restore(rows: Iterable[Sequence[Any]], credit: Credit | None = None) -> list[Snippet]:
    """From their `row`s."""
    return [Snippet(text, title, url, partial, credit) for text, title, url, partial in rows]


def snippets_distinct(snippets: Iterable[Snippet]) -> list[Snippet]:
    firsts: dict[str, Snippet] = {}
    for snippet in snippets:
        firsts.setdefault(snippet.key, snippet)
    return list(firsts.values())


def snippets_merge(by_source: Iterable[Sequence[Snippet]]) -> list[Snippet]:
    """The sources take turns, and none repeats another."""
    answers = [snippets for snippets in by_source if snippets]
    if len(answers) == 1:  # a source does not repeat itself
        return list(answers[0])
    return snippets_distinct(filter(None, chain.from_iterable(zip_longest(*answers))))


def snippets_blend(
    by_source: Iterable[Sequence[Snippet]], struck: list[str] | None = None
) -> list[Snippet]:
    """Word-by-word matches count only where there is nothing better."""
    snippets = snippets_merge(by_source)
    if struck:
        snippets = [snippet for snippet in snippets if snippet.key not in struck]
    return [snippet for snippet in snippets if not snippet.partial] or snippets


def own_snippets(notes: Iterable[str], other_labels: Sequence[str]) -> list[Snippet]:
    """What the thesaurus itself says of a term."""
    snippets = [Snippet(note, OWN_NOTE) for note in notes if note]
    if other_labels:  # partial, because a name tells the model less than a sentence does
        snippets.append(Snippet("; ".join(other_labels), OWN_LABELS, partial=True))
    return snippets


class Outcome(StrEnum):
    FOUND = "found"
    EMPTY = "empty"
    FAILED = "failed"


class Failure(StrEnum):
    """What it would take for a failed fetch to succeed."""

    TRY_LATER = "try later"
    NEEDS_OPERATOR = "needs operator"
    INVALID_TERM = "invalid term"


@dataclass(frozen=True, slots=True)
class Findings:
    """What one source returned for one term."""

    snippets: Sequence[Snippet] = ()
    error: str = ""
    failure: Failure | None = None

    @property
    def outcome(self) -> Outcome:
        if self.error:
            return Outcome.FAILED
        return Outcome.FOUND if self.snippets else Outcome.EMPTY


class SourceError(TermsmithError):
    """A source could not answer, which is not the same as finding nothing."""

    def __init__(
        self, message: str, failure: Failure = Failure.TRY_LATER, *, wait: float = 0
    ) -> None:
        super().__init__(message)
        self.failure = failure
        self.wait = wait  # the seconds of rest that the source asked for


class Source(ABC):
    @abstractmethod
    def search(self, term: str, limit: int) -> Sequence[Snippet]:
        """At most `limit` snippets, best first. Raises SourceError."""

    def fetch(self, term: str, limit: int = SNIPPETS_PER_TERM) -> Findings:
        try:
            return Findings(self.search(term, limit))
        except SourceError as error:
            return Findings(error=str(error), failure=error.failure)

    def paid_queries(self, terms: Iterable[str]) -> int:
        """How many queries it would charge for, to fetch these terms."""
        return 0
