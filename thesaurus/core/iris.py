"""IRIs as people type them."""

import re

from pyoxigraph import NamedNode

_BLANK_NODE = re.compile(r"_:\w[\w-]*", re.ASCII)  # a concept that has no IRI goes by this
_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://|urn:|tag:|doi:|info:|ark:)\S+", re.IGNORECASE)


def iri_read(text: str, *, any_scheme: bool = False) -> str:
    """The IRI in `text`, with or without angle brackets, or "" if RDF could not hold it.

    Unless `any_scheme` is set, only what is plainly an IRI counts, and "Genre:Drama" does not.
    """
    text = text.strip().removeprefix("<").removesuffix(">")
    if any_scheme and _BLANK_NODE.fullmatch(text):
        return text
    try:
        return NamedNode(text).value if any_scheme or _IRI.fullmatch(text) else ""
    except ValueError:
        return ""
