"""Stops files that would exhaust the parser's memory or stack, or that reach outside."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from xml.parsers import expat

from thesaurus.core.errors import InputError

_DECLARATION = re.compile(r"""<!ENTITY\s+([^\s%<>"'&;]+)\s+(?:"([^"<]*)"|'([^'<]*)')\s*>""")
_REFERENCE = re.compile(r"&([^\s&;]+);")
_ENTITY_LIMIT = 10_000  # characters; a namespace takes under a hundred
_GROWTH_LIMIT = 10
_DEPTH_LIMIT = 200
_CHAIN_LIMIT = 500
_JSON_FILLING = re.compile(r""""(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++""", re.DOTALL)


def xml_checked(text: str, name: str) -> str:
    """The document as the RDF parser needs it. That parser alone takes a cut-off file for whole."""
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", _entities_flatten(text, name))  # now it is UTF-8
    if len(re.findall("[\"']Triple[\"']", text)) > _CHAIN_LIMIT:
        raise InputError(f"{name} has too many triples within triples for RDF/XML. Use Turtle.")
    try:
        expat.ParserCreate().Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"{name} is not valid RDF/XML, or is cut off: {error}.") from error
    return text


def json_depth_check(text: str, name: str) -> None:
    _depth_check((1 if mark in "[{" else -1 for mark in _JSON_FILLING.sub("", text)), name)
    # The parser also recurses from one definition in a context to those that it builds on.
    for start in re.finditer(r'"@context"\s*:\s*(?=[\[{])', text):
        end = json.JSONDecoder().raw_decode(text, start.end())[1]
        words = re.findall(r'"([^":]*)(:[^"]*)?"\s*(:?)', text[start.end() : end])
        defined = {word + rest for word, rest, is_key in words if is_key}
        used = {word for word, rest, is_key in words if rest or not is_key}
        if len(defined & used) > _CHAIN_LIMIT:
            raise InputError(f"{name} has a JSON-LD context with too many dependent definitions.")


def turtle_depth_check(text: str, name: str) -> None:
    """Only triples within triples make the Turtle parser recurse."""
    if text.count("<<") > _DEPTH_LIMIT:
        _depth_check((1 if mark == "<<" else -1 for mark in re.findall("<<|>>", text)), name)


def _depth_check(steps: Iterable[int], name: str) -> None:
    if max(accumulate(steps), default=0) > _DEPTH_LIMIT:
        raise InputError(f"{name} is nested more than {_DEPTH_LIMIT} deep, which is the limit.")


def _entities_flatten(text: str, name: str) -> str:
    """The same document, in which no entity's value refers to another."""
    declared = len(re.findall(r"<\s*!\s*ENTITY", text))
    if not declared:
        return text
    values: dict[str, str] = {}
    too_large = InputError(f"{name} declares XML entities that expand to far more than the file.")

    def growth(text: str) -> int:
        uses = Counter(reference[1] for reference in _REFERENCE.finditer(text))
        return sum(len(values.get(entity, "")) * count for entity, count in uses.items())

    def flatten(declaration: re.Match[str]) -> str:
        entity, value = declaration[1], declaration[2] or declaration[3] or ""
        if len(value) + growth(value) > _ENTITY_LIMIT or len(values) > 1000:
            raise too_large
        value = _REFERENCE.sub(lambda use: values.get(use[1], use[0]), value)
        # In XML the first declaration of a name is the one that counts.
        value = values.setdefault(entity, value.replace('"', "&quot;"))
        return f'<!ENTITY {entity} "{value}">'

    flat, understood = _DECLARATION.subn(flatten, text)
    if understood < declared:
        raise InputError(
            f"{name} declares an XML entity that is not plain text. Termsmith never opens the "
            "files or addresses that an upload names."
        )
    if growth(flat) > _GROWTH_LIMIT * len(text) + 1_000_000:
        raise too_large
    return flat
