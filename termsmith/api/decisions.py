from collections import Counter
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.review.queue import REVIEWED
from termsmith.actions.decisions import terms_decide_once
from termsmith.api.endpoints import Request, operation, token_of
from termsmith.api.fields import KEY_RANGE, DomainName, Input, Items, Key, TermName, Text
from termsmith.api.paging import PageQuery, page, page_of
from termsmith.web.access import role_require
from thesaurus.core.errors import InputError
from thesaurus.decisions import Verdict
from thesaurus.editing.undoing import role_to_undo, step_undo
from thesaurus.models import Batch, Decision, Term, Thesaurus
from thesaurus.people.models import Role

BATCH_LIMIT = 1000
STATES = [state for state in Term.State.values if state != Term.State.UNDECIDED]
ORIGINS = [origin.value for origin in (Batch.Origin.EDIT, *REVIEWED)]


class VerdictInput(Input):
    term = Key()
    state = serializers.ChoiceField(
        STATES,
        default=Term.State.ASSIGNED.value,
        help_text="`assigned` makes the term an example; `approved` gives it domains without that.",
    )
    domains = Items(child=Key(), max_length=100, default=list, help_text="If assigned or approved.")
    synonym_of = Key(allow_null=True, default=None, help_text="If a synonym: the other term.")
    reason = Text(max_length=1000, allow_blank=True, default="", help_text="If rejected.")
    replaces = Key(
        allow_null=True, default=None, help_text="The term's `decision`, if it has one already."
    )

    def validate(self, said: dict[str, Any]) -> dict[str, Any]:
        for name, states in (
            ("domains", (Term.State.ASSIGNED, Term.State.APPROVED)),
            ("synonym_of", (Term.State.SYNONYM,)),
        ):
            if bool(said[name]) != (said["state"] in states):
                fault = "does not take" if said[name] else "needs"
                raise InputError(f"Term {said['term']}: “{said['state']}” {fault} `{name}`.")
        return said


class NewDecision(VerdictInput):
    origin = serializers.ChoiceField(
        ORIGINS, default=Batch.Origin.EDIT.value, help_text="That of the card, if it came on one."
    )


class NewBatch(Input):
    decisions = Items(child=VerdictInput(), min_length=1, max_length=BATCH_LIMIT)

    def validate_decisions(self, decisions: list[dict[str, Any]]) -> list[dict[str, Any]]:
        [(term, count)] = Counter(said["term"] for said in decisions).most_common(1)
        if count > 1:
            raise InputError(f"Term {term} is named more than once.")
        return decisions


class DecisionQuery(PageQuery):
    term = serializers.IntegerField(required=False, **KEY_RANGE)
    batch = serializers.IntegerField(required=False, **KEY_RANGE)


class DecisionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    batch = serializers.IntegerField(source="batch_id", help_text="What an undo names.")
    term = TermName()
    state = serializers.ChoiceField(Term.State.values)
    domains = DomainName(many=True)
    synonym_of = serializers.IntegerField(source="synonym_of_id", allow_null=True)
    reason = serializers.CharField()
    by = serializers.CharField(source="batch.by", allow_null=True)
    at = serializers.DateTimeField(source="batch.at")
    origin = serializers.CharField(source="batch.origin")
    stands = serializers.SerializerMethodField(help_text="False once it is replaced or undone.")

    def get_stands(self, decision: Decision) -> bool:
        return decision.term.decision_id == decision.pk


class BatchSerializer(serializers.Serializer):
    batch = serializers.IntegerField(allow_null=True, help_text="Null if all were repeats.")
    results = DecisionSerializer(many=True, help_text="In the order sent.")


class UndoneSerializer(serializers.Serializer):
    terms = serializers.ListField(child=serializers.IntegerField(), help_text="Those taken back.")
    kept = TermName(many=True, help_text="Decided again since, and so left alone.")


class Decisions(APIView):
    @operation(
        "decisions_list", Role.VIEWER, {200: page_of(DecisionSerializer)}, query=DecisionQuery
    )
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """List decisions, the newest first"""
        wanted = {name: key for name, key in request.query.items() if name in ("term", "batch")}
        rows = Decision.objects.filter(batch__thesaurus=thesaurus, **wanted).order_by("-pk")
        # Joined here, the term of every decision would be read before any was picked.
        return page(request, rows, DecisionSerializer, lambda few: _loaded([d.pk for d in few]))

    @operation(
        "decisions_record",
        Role.CURATOR,
        {201: DecisionSerializer, 200: DecisionSerializer},
        body=NewDecision,
        example={"term": 1, "domains": [2]},
        keyed=True,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Decide a term

        A repeat records nothing, and is answered with 200 and the first decision. If another
        decision stands than the one in `replaces`, the answer is 409.
        """
        batch, [decision] = _record(request, [request.given], Batch.Origin(request.given["origin"]))
        return Response(DecisionSerializer(decision).data, 201 if batch else 200)


class Batches(APIView):
    @operation(
        "decisions_record_batch",
        Role.CURATOR,
        {201: BatchSerializer, 200: BatchSerializer},
        body=NewBatch,
        example={"decisions": [{"term": 1, "domains": [2]}, {"term": 3, "state": "rejected"}]},
        keyed=True,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Decide many terms, all or none"""
        batch, decisions = _record(request, request.given["decisions"], Batch.Origin.EDIT)
        result = BatchSerializer({"batch": batch and batch.pk, "results": decisions})
        return Response(result.data, 201 if batch else 200)


class Undo(APIView):
    @operation("decisions_undo", Role.CURATOR, {200: UndoneSerializer})
    def post(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Undo a batch

        Each of its terms gets back the decision that it had before.
        """
        batch = get_object_or_404(thesaurus.batches, pk=id)
        role_require(request.role, role_to_undo(batch))
        return Response(UndoneSerializer(step_undo(batch=batch, by=request.user)).data)


def _record(
    request: Request, said: list[dict[str, Any]], origin: Batch.Origin
) -> tuple[Batch | None, list[Decision]]:
    batch, keys = terms_decide_once(
        thesaurus=request.thesaurus,
        verdicts={
            one["term"]: Verdict(
                Term.State(one["state"]), one["domains"], one["synonym_of"], one["reason"]
            )
            for one in said
        },
        replaces={one["term"]: one["replaces"] for one in said},
        by=request.user,
        origin=origin,
        token=token_of(request),
    )
    return batch, _loaded([keys[one["term"]] for one in said])


def _loaded(keys: list[int]) -> list[Decision]:
    decisions = Decision.objects.select_related("term", "batch__by").prefetch_related("domains")
    found = decisions.in_bulk(keys)
    return [found[key] for key in keys if key in found]
