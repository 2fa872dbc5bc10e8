"""What an evaluation reports. Plain data, fit for JSON; every share runs from 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    x: int
    """Examples a domain, or snippets a term."""
    f1: float
    """The mean over the domains."""
    accuracy: float


@dataclass(frozen=True)
class Curve:
    name: str
    points: list[Point]


@dataclass(frozen=True)
class DomainFigures:
    name: str
    examples: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Confusion:
    """One cell of the confusion matrix. Domains go by their places."""

    actual: int
    suggested: int
    keys: list[int]


@dataclass(frozen=True)
class Tradeoff:
    """If the surest `share` of the terms were accepted, `precision` of those would be right."""

    share: float
    precision: float
    confidence: float
    """Of the least sure among them."""


@dataclass(frozen=True)
class Report:
    method: str
    examples: int
    """How many were cross-validated: all of them, or a sample of a large thesaurus."""
    accuracy: float
    domains: list[DomainFigures]
    confusion: list[Confusion]
    """Empty cells are left out."""
    tradeoff: list[Tradeoff]
    by_method: list[Curve]
    by_ccl: list[Curve]
    """A curve for each weighting with each similarity, the best first."""
    by_snippets: list[Curve]
