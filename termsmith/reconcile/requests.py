"""Reads the JSON that clients send."""

import json
import re
from collections.abc import Iterable
from typing import Any

from classifier.reconciliation.candidates import Query
from thesaurus.core.errors import InputError

ANY_TERM = "term"  # the type that every term has; the others are domains' keys
BATCH_LIMIT = 1000
CANDIDATE_LIMIT = 100
PROPERTY_LIMIT = 100
SIZE_LIMIT = 2**20

_KEY = re.compile("[1-9][0-9]{0,17}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class TooLargeError(InputError):
    """Tells a client to send smaller batches."""


def queries_read(text: str) -> dict[str, Query]:
    batch = _object_read(text, "queries")
    _count_check(len(batch), BATCH_LIMIT, "queries")
    queries = {name: _query(_object(query, "Each query")) for name, query in batch.items()}
    names = {name for query in queries.values() for name in query.properties}
    _count_check(len(names), PROPERTY_LIMIT, "properties")
    return queries


def extension_read(text: str) -> tuple[list[str], list[str]]:
    """The terms' ids, and the names of the properties."""
    wanted = _object_read(text, "extend")
    if not isinstance(wanted.get("ids"), list) or not isinstance(wanted.get("properties"), list):
        raise InputError("“extend” needs the lists “ids” and “properties”.")
    _count_check(len(wanted["ids"]), BATCH_LIMIT, "ids")
    _count_check(len(wanted["properties"]), PROPERTY_LIMIT, "properties")
    return list(map(text_read, wanted["ids"])), list(map(text_read, wanted["properties"]))


def keys_read(ids: Iterable[str]) -> list[int]:
    """Other ids are simply of nothing that is here."""
    return [int(one) for one in ids if _KEY.fullmatch(one)]


def text_read(value: Any) -> str:
    """A cell may come as a number, and an entity, a type or a property as `{"id": ...}`."""
    if isinstance(value, dict):
        value = value.get("id")
    if not isinstance(value, str | int | float):
        raise InputError("Expected a text, a number or an object with an “id”.")
    return _UNSTORABLE.sub(" ", str(value))


def _query(query: dict[str, Any]) -> Query:
    limit = 10 if query.get("limit") is None else query["limit"]
    if not isinstance(limit, int | float) or not limit >= 0:
        raise InputError("“limit” must be a number, and not a negative one.")
    types = set(_texts(query.get("type")))
    in_all = query.get("type_strict") == "all"
    if in_all:
        types.discard(ANY_TERM)
    properties: dict[str, list[str]] = {}
    for given in _listed(query.get("properties")):
        if values := _texts(_object(given, "Each property").get("v")):
            properties.setdefault(text_read(given.get("pid")), []).extend(values)
    domains = [next(iter(keys_read([one])), 0) for one in types]  # no domain has the key 0
    return Query(
        text="" if query.get("query") is None else text_read(query["query"]),
        limit=int(min(limit, CANDIDATE_LIMIT)),
        domains=domains if types and ANY_TERM not in types else None,
        in_all_domains=in_all,
        properties=properties,
    )


def _object_read(text: str, name: str) -> dict[str, Any]:
    _count_check(len(text), SIZE_LIMIT, "characters")
    try:
        return _object(json.loads(text), f"“{name}”")
    except (ValueError, RecursionError) as error:
        raise InputError(f"“{name}” is not valid JSON: {error}") from error


def _object(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a JSON object.")
    return value


def _listed(value: Any) -> list[Any]:
    values = value if isinstance(value, list) else [value]
    return [one for one in values if one not in (None, "")]


def _texts(value: Any) -> list[str]:
    return list(map(text_read, _listed(value)))


def _count_check(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLargeError(f"One request may hold at most {limit:,} {things}.")
