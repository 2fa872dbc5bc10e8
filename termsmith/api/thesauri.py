from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.counts import thesaurus_standings_count
from classifier.setup import model_current
from classifier.standing import Standing
from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import Input, Text
from termsmith.api.paging import PageQuery, page, page_of
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.people.roles import thesauri_of
from thesaurus.thesauri import NAME_LENGTH, thesaurus_create


class NewThesaurus(Input):
    name = Text(max_length=NAME_LENGTH)
    language = Text(max_length=35, default="en", help_text="A tag, such as en or pt-BR.")


class ThesaurusSerializer(serializers.Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    language = serializers.CharField()
    namespace = serializers.CharField()
    revision = serializers.IntegerField(help_text="Rises with all that the model learns from.")


class ModelSerializer(serializers.Serializer):
    revision = serializers.IntegerField(help_text="Lags behind the thesaurus's while it learns.")
    trained_at = serializers.DateTimeField(source="at")
    example_count = serializers.IntegerField()
    accepting = serializers.BooleanField()
    expected_precision = serializers.FloatField(allow_null=True)
    note = serializers.CharField(help_text="What holds acceptance back, if anything does.")


class ThesaurusDetailSerializer(ThesaurusSerializer):
    role = serializers.ChoiceField([role.name.lower() for role in Role], help_text="Your own.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Terms, by state.")
    model = ModelSerializer(allow_null=True)


class Thesauri(APIView):
    @operation("thesauri_list", None, {200: page_of(ThesaurusSerializer)}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List the thesauri in which you have a role"""
        return page(request, thesauri_of(request.user).order_by("name"), ThesaurusSerializer)

    @operation("thesauri_create", Role.ADMIN, {201: ThesaurusSerializer}, body=NewThesaurus)
    def post(self, request: Request) -> Response:
        """Create a thesaurus

        For admins of the whole installation.
        """
        return Response(ThesaurusSerializer(thesaurus_create(**request.given)).data, 201)


class OneThesaurus(APIView):
    @operation("thesauri_read", Role.VIEWER, {200: ThesaurusDetailSerializer})
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Read a thesaurus's counts and its model"""
        counts = thesaurus_standings_count(thesaurus)
        details = {
            "role": request.role.name.lower(),
            "counts": {standing.value: counts[standing] for standing in Standing},
            "model": model_current(thesaurus),
        }
        return Response(ThesaurusDetailSerializer(vars(thesaurus) | details).data)
