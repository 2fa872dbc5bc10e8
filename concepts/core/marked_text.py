"""A text in parts of a readable length, each cut up at its words and its thesaurus terms."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, TypeVar

from concepts.core.graph import Occurrence
from concepts.core.mentions import Mention

PART_LENGTH = 8000  # characters, roughly

# A blank line, or the end of a line too long to have been wrapped.
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|(?<=[^\n]{120})\n")
_BREAKS = (_PARAGRAPH_BREAK, re.compile(r"(?<=[.!?])\s"), re.compile(r"\s"))

Span = TypeVar("Span", Occurrence, Mention)


class Piece(NamedTuple):
    text: str
    vertex: int | None
    term: int | None


def part_bounds(text: str) -> list[int]:
    """Where each part starts, and the last one ends."""
    bounds = [0]
    while (start := bounds[-1] + PART_LENGTH) + PART_LENGTH // 2 < len(text):
        cuts = (pattern.search(text, start, start + PART_LENGTH // 4) for pattern in _BREAKS)
        bounds.append(next((cut.end() for cut in cuts if cut), start))
    end = len(text.rstrip())
    return [*(bound for bound in bounds if bound < end), end]


def paragraphs(
    text: str, start: int, end: int, words: Sequence[Occurrence], mentions: Sequence[Mention]
) -> Iterator[list[Piece]]:
    """Of `text[start:end]`. A word and a term may overlap in any way, so pieces never nest."""
    cuts = [start, *(cut.end() for cut in _PARAGRAPH_BREAK.finditer(text, start, end)), end]
    for first, last in pairwise(cuts):
        if not text[first:last].strip():
            continue
        spans: list[Occurrence | Mention] = [*spans_within(words, first, last)]
        spans += spans_within(mentions, first, last)
        edges = {edge for span in spans for edge in (span.start, span.end) if first < edge < last}
        yield [
            Piece(
                text[left:right],
                next((word.vertex for word in spans_within(words, left, right)), None),
                next((mention.term for mention in spans_within(mentions, left, right)), None),
            )
            for left, right in pairwise([first, *sorted(edges), last])
        ]


def spans_within(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    """Those that overlap the stretch, of spans that are in order and do not overlap each other."""
    first = bisect_right(spans, start, key=attrgetter("end"))
    return spans[first : bisect_left(spans, end, key=attrgetter("start"))]
