"""What an import would change, or did change, as JSON for its page and for the command line."""

from collections.abc import Collection
from typing import Any

from thesaurus.core.merging import DOMAIN_NAME, WHOLE_TERM, Conflict
from thesaurus.exchange.plan import Comparison, Plan
from thesaurus.models import Label, Note

LISTED = 200
_KINDS = {kind: f"{title} label" for kind, title in Label.Kind.choices} | dict(Note.Kind.choices)
_FIELDS = {
    "broader": "Broader terms",
    "replaced_by": "Replacements",
    DOMAIN_NAME.field: "Domain's name or description",
}

Report = dict[str, Any]


def report_make(plan: Plan, comparison: Comparison) -> Report:
    new, local, merge = plan.reading.vocabulary, comparison.local, comparison.merge
    terms, domains = new.terms | local.terms, new.domains | local.domains

    def name(item: Any) -> str:
        if item in terms:
            return terms[item].label(new.language).text
        return domains[item].name if item in domains else str(getattr(item, "text", item))

    def side(items: Collection[Any]) -> str:
        return "; ".join(map(name, items))[:500] or "None"

    def conflict_row(conflict: Conflict) -> dict[str, str]:
        field, kind, language = conflict.aspect
        what = _KINDS.get(kind) or _FIELDS.get(field) or field.capitalize()
        sides = side(conflict.local), side(conflict.new)
        here, there = ("Deleted", "Changed") if conflict.aspect == WHOLE_TERM else sides
        what = f"{what} ({language})" if language else what
        return {"name": name(conflict.iri), "what": what, "here": here, "there": there}

    def listing(iris: list[str]) -> dict[str, Any]:
        return {"count": len(iris), "names": [name(iri) for iri in iris[:LISTED]]}

    return {
        "is_rdf": plan.reading.document is not None,
        "is_merge": bool(local.terms),
        "title": new.title,
        "terms": len(new.terms),
        "deprecated": sum(term.deprecated for term in new.terms.values()),
        "with_broader": sum(bool(term.broader) for term in new.terms.values()),
        "language": new.language,
        "languages": list(new.languages.items())[:LISTED],
        "domains": len(new.domains),
        "grouping": new.grouping,
        "choices": [choice._asdict() for choice in new.choices],
        "warnings": new.warnings,
        "added": listing([term.iri for term in merge.added]),
        "changed": listing([term.iri for term in merge.changed]),
        "absent": listing(merge.absent),
        "conflicts": {
            "count": len(merge.conflicts),
            "rows": [conflict_row(conflict) for conflict in merge.conflicts[: 5 * LISTED]],
        },
    }
