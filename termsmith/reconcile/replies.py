"""The JSON that the service answers with."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.text import Truncator

from classifier.reconciliation.candidates import Query, candidates_find
from classifier.reconciliation.properties import LINKS, Value, property_title, values_of
from termsmith.reconcile.requests import ANY_TERM, keys_read
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.models import Thesaurus

Json = dict[str, Any]

TERM_TYPE = {"id": ANY_TERM, "name": "Term"}
BATCH_SIZE = 100
DESCRIPTION_LENGTH = 200


def manifest(thesaurus: Thesaurus, *, service_url: str, terms_url: str) -> Json:
    def endpoint(path: str) -> Json:
        return {"service_url": service_url, "service_path": path}

    return {
        "versions": ["0.2"],
        "name": f"{thesaurus} (Termsmith)",
        "identifierSpace": terms_url,
        "schemaSpace": "http://www.w3.org/2004/02/skos/core#",
        "defaultTypes": [TERM_TYPE],
        "batchSize": BATCH_SIZE,
        "view": {"url": terms_url + "{{id}}/"},
        "preview": {"url": service_url + "/preview/{{id}}", "width": 420, "height": 200},
        "suggest": {kind: endpoint(f"/suggest/{kind}") for kind in ("entity", "type", "property")},
        "extend": {"propose_properties": endpoint("/properties")},
    }


def types_of(thesaurus: Thesaurus) -> dict[int, Json]:
    domains = thesaurus.domains.values_list("pk", "name")
    return {key: {"id": str(key), "name": name} for key, name in domains}


def results(thesaurus: Thesaurus, queries: Mapping[str, Query]) -> Json:
    found, types = candidates_find(thesaurus, list(queries.values())), types_of(thesaurus)
    return {
        name: {
            "result": [
                {
                    "id": str(candidate.key),
                    "name": candidate.name,
                    "score": round(candidate.score, 1),
                    "match": candidate.is_match,
                    "type": [TERM_TYPE, *(types[k] for k in candidate.domains if k in types)],
                }
                | ({"description": "Deprecated"} if candidate.deprecated else {})
                for candidate in candidates
            ]
        }
        for name, candidates in zip(queries, found, strict=True)
    }


def descriptions(thesaurus: Thesaurus, keys: Sequence[int]) -> dict[int, str]:
    """What tells terms of one name apart."""
    names = ("replacedBy", "broader", "domain", "definition")
    told = {name: values_of(thesaurus, name, keys) for name in names}

    def description(key: int) -> str:
        parts = (
            f"{property_title(name)}: {', '.join(value.text for value in values[key])}"
            for name, values in told.items()
            if key in values
        )
        return Truncator(". ".join(parts)).chars(DESCRIPTION_LENGTH)

    return {key: description(key) for key in keys}


def extension(thesaurus: Thesaurus, ids: Sequence[str], names: Sequence[str]) -> Json:
    meta = [
        {"id": name, "name": property_title(name)} | ({"type": TERM_TYPE} if name in LINKS else {})
        for name in names
    ]
    terms = terms_published(thesaurus).filter(pk__in=keys_read(ids))
    keys = list(terms.values_list("pk", flat=True))
    rows: Json = {one: {name: [] for name in names} for one in ids}
    for name in names:
        for key, values in values_of(thesaurus, name, keys).items():
            rows[str(key)][name] = list(map(_cell, values))
    return {"meta": meta, "rows": rows}


def _cell(value: Value) -> Json:
    return {"id": str(value.term), "name": value.text} if value.term else {"str": value.text}
