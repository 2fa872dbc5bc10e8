"""What each row of an export held, so that an import can tell who has changed what since.

A fingerprint has a digest of each cell, which shows what the curator changed in the file, and one
of each aspect of the term, which shows what changed in the thesaurus. It travels in the row, so an
export stores nothing, and no change has to leave a record in order to be noticed.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from hashlib import blake2s
from typing import Any, Self

from thesaurus.core.merging import Aspect, aspects_of
from thesaurus.core.sheets.cells import Column
from thesaurus.core.tables.headers import Role
from thesaurus.core.vocabulary import Concept, Text

STATE = Aspect("state")
"""The decisions that give no domain, which a term's other aspects do not show."""

_PREFIX = "f1"  # a version, which also keeps a spreadsheet program from seeing a formula
_HEAD, _KEY, _DIGEST = 6, 3, 4  # bytes
_ITEM = _KEY + _DIGEST
_UNREAD = (Role.IRI, Role.SUGGESTED, Role.REASON, Role.CANDIDATE, Role.FINGERPRINT)


class Fingerprint:
    """Whatever was empty has no digest."""

    __slots__ = ("_items",)

    def __init__(self, items: bytes) -> None:
        self._items = items

    @classmethod
    def read(cls, cell: str, *, owner: str, iri: str) -> Self | None:
        """None unless the thesaurus `owner` wrote it for this term: rows get copied."""
        try:
            data = urlsafe_b64decode(cell.strip().removeprefix(_PREFIX) + "==")
        except ValueError:
            return None
        return cls(data[_HEAD:]) if data[:_HEAD] == _head(owner, iri, data[_HEAD:]) else None

    def changed(self, cells: Mapping[Column, str]) -> set[Column]:
        digests = self._digests()
        return {
            column
            for column, cell in cells.items()
            if column[0] not in _UNREAD and digests.get(_key(column), b"") != _cell_digest(cell)
        }

    def held(self, aspect: Aspect, items: Collection[Any]) -> bool:
        return self._digests().get(_key(aspect), b"") == _value_digest(items)

    def _digests(self) -> dict[bytes, bytes]:
        items = self._items
        starts = range(0, len(items), _ITEM)
        return {items[at : at + _KEY]: items[at + _KEY : at + _ITEM] for at in starts}


def fingerprint_write(
    owner: str, term: Concept, state: str, cells: Iterable[tuple[Column, str]]
) -> str:
    digests: list[tuple[tuple[str, ...], bytes]] = [
        (column, _cell_digest(cell)) for column, cell in cells if cell and column[0] not in _UNREAD
    ]
    aspects = {**aspects_of(term), STATE: state_items(state)}
    digests += ((aspect, _value_digest(items)) for aspect, items in aspects.items())
    items = b"".join(_key(name) + digest for name, digest in digests if digest)
    return _PREFIX + urlsafe_b64encode(_head(owner, term.iri, items) + items).decode().rstrip("=")


def state_items(state: str) -> list[str]:
    return [state] if state in ("no domain", "rejected", "synonym") else []


def _head(owner: str, iri: str, items: bytes) -> bytes:
    return blake2s(f"{owner}\n{iri}\n".encode() + items, digest_size=_HEAD).digest()


@lru_cache(maxsize=4096)
def _key(name: tuple[str, ...]) -> bytes:
    return blake2s("\n".join(name).encode(), digest_size=_KEY).digest()


def _cell_digest(cell: str) -> bytes:
    """Spreadsheet programs respell line breaks and trim spaces."""
    return _digest(" ".join(cell.split()))


def _value_digest(items: Collection[Any]) -> bytes:
    """The aspect's key has the kind and language of its texts already."""
    texts = (item.text if isinstance(item, Text) else str(item) for item in items)
    return _digest("\0".join(sorted(texts)))


def _digest(text: str) -> bytes:
    return blake2s(text.encode(), digest_size=_DIGEST).digest() if text else b""
