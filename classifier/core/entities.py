"""What goes into a categorizer, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from classifier.core.evidence import Snippet


@dataclass(frozen=True, slots=True)
class Entity:
    """A term as the paper sees it: a label and its snippets, the term's own notes first."""

    label: str
    snippets: Sequence[Snippet] = ()
    fetch_failed: bool = False


@dataclass(frozen=True, slots=True)
class DomainBrief:
    name: str
    description: str = ""


class Route(StrEnum):
    ACCEPT = "accept"
    REVIEW = "review"
    OUT_OF_TOPIC = "out-of-topic"
