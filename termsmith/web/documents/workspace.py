"""What the panes of a document's page show, given what has been chosen in them."""

import colorsys
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.http import QueryDict

from concepts.core.graph import Block
from concepts.core.marked_text import paragraphs, spans_within
from concepts.graphs import built_of, graph_of
from concepts.known_terms import Leaning, leanings, terms_found, terms_placed
from concepts.models import Document

if TYPE_CHECKING:
    from concepts.core.drawing.layout import Layout

_TINTED_BLOCKS = 12  # more colours could not be told apart
_LISTED_BLOCKS = 200
_GOLDEN_TURN = 0.382


class ChoiceForm(forms.Form):
    """A number that fits nothing, as in a link from before a rebuild, chooses nothing."""

    block = forms.IntegerField(required=False)
    vertex = forms.IntegerField(required=False)
    word = forms.CharField(required=False)  # in place of a vertex: it outlasts a rebuild
    term = forms.IntegerField(required=False)
    part = forms.IntegerField(required=False)  # of the text, asked for
    shown_part = forms.IntegerField(required=False)
    drawing = forms.ChoiceField(required=False, choices=[("overview", ""), ("block", "")])


class ListedBlock(NamedTuple):
    number: int
    tint: str
    block: Block
    leanings: list[Leaning]


class Run(NamedTuple):
    """Text that is marked in one way."""

    text: str
    vertex: int | None
    block: int | None
    tint: str
    term: int | None


class Bar(NamedTuple):
    part: int
    height: int  # in percent
    tint: str


def tint(block: int | None) -> str:
    """A CSS class."""
    if block is None:
        return "background"
    return f"hue-{block}" if block < _TINTED_BLOCKS else "hue-none"


class Workspace:
    def __init__(self, document: Document, query: QueryDict) -> None:
        self.document = document
        self.text, self._bounds, _ = built_of(document)
        self.graph = graph_of(document)
        form = ChoiceForm(query)
        form.is_valid()
        self.asked = form.cleaned_data
        self.part_count = len(self._bounds) - 1

        vertices = self.graph.vertices
        self.vertex = self._index("vertex", len(vertices))
        if word := self.asked.get("word"):
            self.vertex = next((n for n, v in enumerate(vertices) if word in v.lemmas), None)
        self.block = self._index("block", len(self.graph.blocks))
        if self.vertex is not None:
            self.block = vertices[self.vertex].block

    def _index(self, name: str, size: int) -> int | None:
        number = self.asked.get(name)
        return number if number is not None and 0 <= number < size else None

    # The blocks

    @cached_property
    def listed_blocks(self) -> list[ListedBlock]:
        blocks = self.graph.blocks[:_LISTED_BLOCKS]
        leaning = leanings(self.document, range(len(blocks)))
        return [ListedBlock(n, tint(n), b, leaning.get(n, [])) for n, b in enumerate(blocks)]

    # The text

    @cached_property
    def _uses_by_part(self) -> Counter[int]:
        """Of the chosen vertex or block."""
        if self.vertex is not None:
            chosen = {self.vertex}
        else:
            chosen = set() if self.block is None else set(self.graph.blocks[self.block].vertices)
        starts = (word.start for word in self.graph.occurrences if word.vertex in chosen)
        return Counter(bisect_right(self._bounds, start) - 1 for start in starts)

    @cached_property
    def part(self) -> int:
        """The one asked for; else the one in view, unless the choice is only found elsewhere."""
        if (asked := self._index("part", self.part_count)) is not None:
            return asked
        shown, uses = self._index("shown_part", self.part_count), self._uses_by_part
        if not uses or shown in uses:
            return shown or 0
        return uses.most_common(1)[0][0]

    @property
    def is_part_new(self) -> bool:
        return self.part != self.asked.get("shown_part")

    def bars(self) -> list[Bar]:
        """How much each part has of what was chosen; failing a choice, of its leading block."""
        if self._uses_by_part:
            uses = [(self.block, self._uses_by_part[part]) for part in range(self.part_count)]
        else:
            uses = [self._leading_block(*bounds) for bounds in pairwise(self._bounds)]
        most = max(1, *(count for _, count in uses))
        return [Bar(p, n and 15 + 85 * n // most, tint(block)) for p, (block, n) in enumerate(uses)]

    def _leading_block(self, start: int, end: int) -> tuple[int | None, int]:
        words = spans_within(self.graph.occurrences, start, end)
        counts = Counter(self.graph.vertices[word.vertex].block for word in words)
        return max(((block, counts[block]) for block in range(_TINTED_BLOCKS)), key=itemgetter(1))

    def neighbouring_parts(self) -> tuple[int | None, int | None]:
        """The nearest on each side that have what was chosen."""
        parts = self._uses_by_part.keys() or range(self.part_count)
        before = max((part for part in parts if part < self.part), default=None)
        return before, min((part for part in parts if part > self.part), default=None)

    def paragraphs(self) -> list[list[Run]]:
        start, end = self._bounds[self.part : self.part + 2]
        mentions = spans_within(terms_found(self.document).mentions, start, end)
        placed = terms_placed(self.document.thesaurus, {mention.term for mention in mentions})
        marked = [mention for mention in mentions if mention.term in placed]

        def piece(text: str, vertex: int | None, term: int | None) -> Run:
            block = None if vertex is None else self.graph.vertices[vertex].block
            return Run(text, vertex, block, tint(block), term)

        found = paragraphs(self.text, start, end, self.graph.occurrences, marked)
        return [[piece(*fields) for fields in paragraph] for paragraph in found]

    # The drawing

    @cached_property
    def _drawn(self) -> tuple["Layout", bool]:
        """The overview, unless one block is asked for or the choice has no place in it."""
        from concepts.core.drawing import layout  # networkx is slow to import

        if self.block is None:
            return layout.overview_layout(self.graph), False
        in_overview = layout.is_in_overview(self.graph, self.block, self.vertex)
        if in_overview and self.asked.get("drawing") != "block":
            return layout.overview_layout(self.graph), False
        return layout.block_layout(self.graph, self.block, including=self.vertex), True

    @property
    def layout(self) -> "Layout":
        return self._drawn[0]

    @property
    def is_detail(self) -> bool:
        return self._drawn[1]

    def panels(self) -> list[dict[str, Any]]:
        vertices = self.graph.vertices
        return [
            {
                "panel": panel,
                "block": self.graph.blocks[panel.block],
                "tint": tint(panel.block),
                "fill": _colour(panel.block, 0.9),
                "stroke": _colour(panel.block, 0.45),
                "nodes": [(node, vertices[node.vertex]) for node in panel.nodes],
            }
            for panel in self.layout.panels
        ]


def _colour(block: int, lightness: float) -> str:
    """For a downloaded drawing, which has no style sheet."""
    channels = colorsys.hls_to_rgb((0.63 + block * _GOLDEN_TURN) % 1, lightness, 0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
