"""Snippets, and the interface of everything that finds them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from thesaurus.core.errors import TermsmithError

SNIPPETS_PER_TERM = 10  # the paper found no gain beyond ten


@dataclass(frozen=True, slots=True)
class Snippet:
    """Plain text about a term. `partial` if it is only about one of the term's words."""

    text: str
    title: str = ""
    url: str = ""
    partial: bool = False


class Outcome(StrEnum):
    FOUND = "found"
    EMPTY = "empty"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Findings:
    """What one source returned for one term."""

    snippets: Sequence[Snippet] = ()
    error: str = ""

    @property
    def outcome(self) -> Outcome:
        if self.error:
            return Outcome.FAILED
        return Outcome.FOUND if self.snippets else Outcome.EMPTY


class SourceError(TermsmithError):
    """A source could not answer, which is not the same as finding nothing."""


class Source(ABC):
    @abstractmethod
    def search(self, term: str, limit: int) -> Sequence[Snippet]:
        """At most `limit` snippets, best first. Raises SourceError."""

    def fetch(self, term: str, limit: int = SNIPPETS_PER_TERM) -> Findings:
        try:
            return Findings(self.search(term, limit))
        except SourceError as error:
            return Findings(error=str(error))
