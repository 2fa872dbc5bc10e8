"""Blanks out what printing adds to a text: running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from concepts.core.readers.cleaning import LINE, spans_blank

_MARGIN_LINES = 3
_LONGEST_HEADER = 150
_SHORTEST_PAGE = 400  # characters; numbered lines closer than that are a list or a table
_PAGE_NUMBER = re.compile(
    r"[-–—\[ ]*(?:(?:[Pp]age|PAGE|p\.) )?(?:(\d{1,4})|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[-–—\] ]*"
)
_DIGITS = re.compile(r"\d+")

Page = list[re.Match[str]]


def margins_blank(text: str) -> str:
    """Pages end at form feeds or, if there are none, at lines that number them."""
    pages = _fed_pages(text) if "\f" in text else _numbered_pages(text)
    running = _running_lines(pages)
    spans = {
        line.span()
        for page in pages
        for margin in (page[:_MARGIN_LINES], page[: -_MARGIN_LINES - 1 : -1])
        for line in _outer_lines(margin, running)
    }
    # Pages that are all alike have no margins to tell from their text.
    return text if len(spans) == sum(map(len, pages)) else spans_blank(text, sorted(spans))


def _fed_pages(text: str) -> list[Page]:
    pages = (list(LINE.finditer(text, *page.span())) for page in re.finditer(r"[^\f]+", text))
    return [page for page in pages if page]


def _numbered_pages(text: str) -> list[Page]:
    pages: list[Page] = [[]]
    numbers = []
    for line in LINE.finditer(text):
        pages[-1].append(line)
        if (number := _PAGE_NUMBER.fullmatch(line[0])) and number[1]:
            numbers.append(int(number[1]))
            pages.append([])
    in_step = sum(after == before + 1 for before, after in pairwise(numbers))
    is_paged = in_step >= len(numbers) / 2 and len(text) > _SHORTEST_PAGE * len(numbers)
    return [page for page in pages if page] if is_paged else []


def _running_lines(pages: list[Page]) -> set[str]:
    """Lines that keep coming back, numbers aside, at the edge of a page or of every other one."""
    places = defaultdict(list)
    for number, page in enumerate(pages):
        edges = page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]
        for shape in {_shape(line[0]) for line in edges if len(line[0]) <= _LONGEST_HEADER}:
            places[shape].append(number)
    repeats = 1 if len(pages) < 6 else 2
    return {
        shape
        for shape, numbers in places.items()
        if sum(after - before <= 2 for before, after in pairwise(numbers)) >= repeats
    }


def _outer_lines(margin: Page, running: set[str]) -> Iterator[re.Match[str]]:
    for line in margin:
        if _shape(line[0]) not in running and not _PAGE_NUMBER.fullmatch(line[0]):
            return
        yield line


def _shape(line: str) -> str:
    return " ".join(_DIGITS.sub("", line).lower().split())
