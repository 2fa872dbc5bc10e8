from typing import Any

from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.core.entities import Route
from classifier.core.evidence import MOST_SNIPPETS, Outcome
from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import Choice, DomainName, Input, Items, TermInput, Text
from thesaurus.core.tables.cell_text import cell_text
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

TERM_LIMIT = 1000


class QuestionInput(TermInput):
    snippets = Items(
        child=Text(max_length=2000),
        max_length=MOST_SNIPPETS,
        required=False,
        help_text="Sentences that use the term.",
    )


class Questions(Input):
    terms = Items(child=QuestionInput(), min_length=1, max_length=TERM_LIMIT)


class AnswerSerializer(serializers.Serializer):
    term = serializers.CharField()
    domain = DomainName()
    confidence = serializers.FloatField()
    route = serializers.ChoiceField([route.value for route in Route])
    choices = Choice(many=True, help_text="Up to five domains, the best first.")
    evidence = serializers.ChoiceField([outcome.value for outcome in Outcome])
    assigned_by = serializers.CharField(help_text="`person` for an example's label, or `model`.")


class AnswersSerializer(serializers.Serializer):
    results = AnswerSerializer(many=True, help_text="One for each term, in the order sent.")
    note = serializers.CharField(help_text="What holds acceptance back, if anything does.")


class Categorize(APIView):
    @operation(
        "categorize",
        Role.VIEWER,
        {200: AnswersSerializer},
        body=Questions,
        example={"terms": ["oak", {"term": "kora", "description": "A West African harp."}]},
        changes=False,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Say where terms would go, without storing them

        The evidence is what you send and what the offline sources find; the web is never asked.
        A read-only token will do.
        """
        from classifier.answering.answers import (  # SciPy: no other view needs it
            Question,
            terms_answer,
        )

        def question(term: dict[str, Any]) -> Question:
            lists = (tuple(term.get(name, ())) for name in ("other_labels", "snippets"))
            return Question(cell_text(term["term"]), term.get("description", ""), *lists)

        questions = [question(term) for term in request.given["terms"]]
        answers, note = terms_answer(thesaurus=thesaurus, questions=questions)
        return Response(AnswersSerializer({"results": answers, "note": note}).data)
