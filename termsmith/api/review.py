from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.core.entities import Route
from classifier.models import Suggestion
from classifier.review.cards import card_for
from classifier.review.queue import LEASE, REVIEWED, Queue, term_skip, turn_next
from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import KEY_RANGE, Choice, Input, TermName
from termsmith.api.paging import PageQuery, page, page_of
from termsmith.api.terms import TermSerializer, terms_placed
from thesaurus.models import Batch, Thesaurus
from thesaurus.people.models import Role


class QueueQuery(Input):
    route = serializers.ChoiceField([route.value for route in Route], default=Route.REVIEW.value)
    intake = serializers.IntegerField(required=False, **KEY_RANGE)
    domain = serializers.IntegerField(required=False, **KEY_RANGE)


class QueuePageQuery(QueueQuery, PageQuery):
    pass


class SnippetSerializer(serializers.Serializer):
    text = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()
    source = serializers.CharField(source="credit.source", allow_null=True)
    licence = serializers.CharField(source="credit.licence", allow_null=True)


class FlagSerializer(serializers.Serializer):
    by = serializers.CharField()
    text = serializers.CharField()


class CardSerializer(serializers.Serializer):
    term = TermSerializer()
    origin = serializers.ChoiceField(
        [origin.value for origin in REVIEWED], help_text="Send it back with the decision."
    )
    leased_until = serializers.DateTimeField()
    choices = Choice(many=True)
    words = serializers.ListField(child=serializers.CharField(), help_text="Those that told most.")
    snippets = SnippetSerializer(many=True)
    nearest = TermName(many=True, help_text="The examples that it is most like.")
    resembles = TermName(allow_null=True, help_text="A term of which it may be a synonym.")
    flags = FlagSerializer(many=True, help_text="Requests for a second opinion.")


class Review(APIView):
    @operation("review_list", Role.CURATOR, {200: page_of(TermSerializer)}, query=QueuePageQuery)
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Look at the queue

        The most instructive terms first. Nothing is leased, and each training changes the order.
        """
        suggestions = _queue(request).suggestions().select_related("term")
        return page(request, suggestions, TermSerializer, partial(_placed, thesaurus))

    @operation("review_next", Role.CURATOR, {200: CardSerializer, 204: None}, query=QueueQuery)
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Take your next term

        It is kept from other reviewers for five minutes, and is given to you again until you
        decide or skip it. The answer is 204 when no term is free.
        """
        until = timezone.now() + LEASE
        if not (turn := turn_next(queue=_queue(request), reviewer=request.user)):
            return Response(status=204)
        card = card_for(turn.term)
        shown = {
            "term": terms_placed(thesaurus, [turn.term])[0],
            "origin": Batch.Origin.SPOT_CHECK if turn.is_spot_check else Batch.Origin.REVIEW,
            "leased_until": until,
            "resembles": card.near_match and card.near_match.other,
            "flags": card.flags,
        }
        return Response(CardSerializer(vars(card) | shown).data)


class Skip(APIView):
    @operation("review_skip", Role.CURATOR, {204: None})
    def post(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Give a term up, and send it to the back of your queue"""
        term_skip(term=get_object_or_404(thesaurus.terms, pk=id), reviewer=request.user)
        return Response(status=204)


def _queue(request: Request) -> Queue:
    thesaurus, intake, domain = request.thesaurus, *map(request.query.get, ("intake", "domain"))
    return Queue(
        thesaurus,
        Route(request.query["route"]),
        get_object_or_404(thesaurus.intakes, pk=intake) if intake else None,
        get_object_or_404(thesaurus.domains, pk=domain) if domain else None,
    )


def _placed(thesaurus: Thesaurus, suggestions: list[Suggestion]) -> list[dict[str, Any]]:
    return terms_placed(thesaurus, [suggestion.term for suggestion in suggestions])
