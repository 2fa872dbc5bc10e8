from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    """`itertools.batched`, which Python 3.11 lacks. The default size suits an SQL `IN` list."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk
