"""Terms sent as JSON become the table that a curator would have uploaded."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from termsmith.api.endpoints import Request, token_of
from termsmith.api.fields import Flag, Input, Items, TermInput, Text
from termsmith.api.jobs import JobSerializer, accepted
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.core.tables import columns
from thesaurus.core.tables.reader import Table
from thesaurus.intakes.add import intake_add
from thesaurus.models import IntakeRow
from thesaurus.people.models import Role

TERM_LIMIT = 10_000
_ROLES = {
    "term": columns.Role.TERM,
    "domains": columns.Role.DOMAIN,
    "description": columns.Role.DESCRIPTION,
    "other_labels": columns.Role.OTHER_LABELS,
    "notation": columns.Role.ID,
    "iri": columns.Role.IRI,
}


class NewTerm(TermInput):
    domains = Items(
        child=Text(max_length=LABEL_LIMIT), max_length=100, required=False, help_text="By name."
    )
    notation = Text(max_length=LABEL_LIMIT, required=False, help_text="Your own ID for it.")
    iri = Text(max_length=2000, required=False)

    def validate(self, term: dict[str, Any]) -> dict[str, Any]:
        for name, separators in (("domains", "|"), ("other_labels", "|;\n")):
            if held := set(separators).intersection("".join(term.get(name, ()))):
                raise InputError(
                    f"“{term['term']}”: one of its `{name}` holds {min(held)!r}, "
                    "which would split it in a spreadsheet."
                )
        return term


class NewTerms(Input):
    terms = Items(child=NewTerm(), min_length=1, max_length=TERM_LIMIT)
    name = Text(max_length=200, default="Added through the API", help_text="Of the intake.")
    overrule = Flag(default=False, help_text="Let these domains replace earlier decisions.")


class RowSerializer(serializers.Serializer):
    term = serializers.IntegerField(allow_null=True)
    outcome = serializers.ChoiceField(IntakeRow.Outcome.values)
    reason = serializers.CharField()


class IntakeSerializer(serializers.Serializer):
    intake = serializers.IntegerField()
    results = RowSerializer(many=True, help_text="One for each term, in the order sent.")
    job = JobSerializer(help_text="It fetches their evidence, and a `train` job follows it.")


def terms_add(request: Request) -> Response:
    thesaurus, terms = request.thesaurus, request.given["terms"]
    names = [name for name in _ROLES if any(name in term for term in terms)]
    cells = [[_cell(term.get(name, "")) for name in names] for term in terms]
    intake = intake_add(
        thesaurus=thesaurus,
        name=request.given["name"],
        table=Table.of(cells, "The request"),
        columns=columns.Columns(None, {_ROLES[name]: place for place, name in enumerate(names)}),
        by=request.user,
        may_add_domains=request.role >= Role.ADMIN,
        overrule=request.given["overrule"],
        token=token_of(request),
    )
    rows = list(intake.rows.order_by("line").values_list("cells", "term", "outcome", "reason"))
    if [row[0] for row in rows] != cells:
        raise ConflictError("That key has already been used, for other terms.")
    # A row has no outcome if it reads as empty, or as one that only declares domains.
    results = [
        {"term": term, "outcome": outcome, "reason": reason}
        if outcome
        else {"term": None, "outcome": IntakeRow.Outcome.REFUSED, "reason": columns.NO_TERM}
        for _, term, outcome, reason in rows
    ]
    job = thesaurus.jobs.get(kind="fetch")
    return accepted(request, job, {"intake": intake.pk, "results": results})


def _cell(value: str | list[str]) -> str:
    return value if isinstance(value, str) else " | ".join(value)
