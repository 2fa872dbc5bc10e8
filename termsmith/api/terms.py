from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.standing import Standing, placements
from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import KEY_RANGE, DomainName, Input, TermName
from termsmith.api.intakes import IntakeSerializer, NewTerms, terms_add
from termsmith.api.paging import PageQuery, page, page_of
from termsmith.web.terms.filters import TermFilter
from thesaurus.core.errors import InputError
from thesaurus.models import Term, Thesaurus
from thesaurus.people.models import Role


class TermFilters(Input):
    q = serializers.CharField(
        max_length=500,
        required=False,
        allow_blank=True,
        help_text="Words that one label holds, whatever the case and accents.",
    )
    state = serializers.ChoiceField(Standing.values, required=False)
    domain = serializers.IntegerField(
        required=False, help_text="Terms in it, or suggested for it.", **KEY_RANGE
    )
    intake = serializers.IntegerField(required=False, **KEY_RANGE)


class TermQuery(TermFilters, PageQuery):
    pass


class TermSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="term.pk")
    iri = serializers.CharField(source="term.iri")
    notation = serializers.CharField(source="term.notation")
    label = serializers.CharField(source="term.label")
    state = serializers.ChoiceField(Standing.values, source="placed.standing.value")
    domains = DomainName(many=True, source="placed.domains", help_text="Those that count.")
    assigned_by = serializers.CharField(
        source="placed.assigned_by", help_text="`person`, `model`, or empty."
    )
    suggested = DomainName(many=True, source="placed.suggested")
    confidence = serializers.FloatField(source="placed.confidence", allow_null=True)
    decision = serializers.IntegerField(
        source="placed.decision", allow_null=True, help_text="The one that stands."
    )


class WordingSerializer(serializers.Serializer):
    kind = serializers.CharField()
    language = serializers.CharField()
    text = serializers.CharField()


class MappingSerializer(serializers.Serializer):
    kind = serializers.CharField()
    iri = serializers.CharField()


class TermDetailSerializer(TermSerializer):
    labels = WordingSerializer(many=True, source="term.labels")
    notes = WordingSerializer(many=True, source="term.notes")
    mappings = MappingSerializer(many=True, source="term.mappings")
    broader = TermName(many=True, source="term.broader")
    narrower = TermName(many=True, source="term.narrower")
    related = TermName(many=True, source="term.related")
    replaced_by = TermName(many=True, source="term.replaced_by")


def terms_placed(thesaurus: Thesaurus, terms: Sequence[Term]) -> list[dict[str, Any]]:
    """What `TermSerializer` shows."""
    by_key = {term.pk: term for term in terms}
    return [{"term": by_key[own.key], "placed": own} for own in placements(thesaurus, by_key)]


def terms_filtered(request: Request) -> QuerySet[Term]:
    filters = TermFilter(request.thesaurus, request.GET)
    for name in filters.errors:
        raise InputError(f"{request.thesaurus} has no {name} {request.GET[name]}.")
    return filters.terms()


class Terms(APIView):
    @operation("terms_list", Role.VIEWER, {200: page_of(TermSerializer)}, query=TermQuery)
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """List or search terms

        In alphabetical order, or with `q` the closest first.
        """
        terms = terms_filtered(request).only("thesaurus", "iri", "notation", "label")
        return page(request, terms, TermSerializer, partial(terms_placed, thesaurus))

    @operation(
        "terms_add",
        Role.CURATOR,
        {202: IntakeSerializer},
        body=NewTerms,
        example={"name": "Spring", "terms": ["oak", {"term": "ash", "domains": ["Trees"]}]},
        keyed=True,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Add terms, as one intake

        They are stored at once, and jobs then sort them. A term that is there already is not
        added again. One with `domains` becomes an example; only an admin's may name a new domain.
        """
        return terms_add(request)


class OneTerm(APIView):
    @operation("terms_read", Role.VIEWER, {200: TermDetailSerializer})
    def get(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Read a term, with its labels, notes and links"""
        term = get_object_or_404(thesaurus.terms, pk=id)
        return Response(TermDetailSerializer(terms_placed(thesaurus, [term])[0]).data)
