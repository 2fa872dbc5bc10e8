"""IRIs as people type them."""

import re

from pyoxigraph import NamedNode

_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://|urn:|tag:|doi:|info:|ark:)\S+", re.IGNORECASE)


def iri_read(text: str) -> str:
    """The IRI in `text`, with or without angle brackets, or "" if RDF could not hold it."""
    text = text.strip().removeprefix("<").removesuffix(">")
    try:
        return NamedNode(text).value if _IRI.fullmatch(text) else ""
    except ValueError:
        return ""
