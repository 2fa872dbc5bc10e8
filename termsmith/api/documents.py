from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from concepts.core.graph import EdgeKind
from concepts.core.readers import CHARACTER_LIMIT, FILE_SIZE_LIMIT
from concepts.documents import documents_delete, files_add, text_add
from concepts.graphs import built_of, graph_of
from concepts.models import NAME_LENGTH, Document
from termsmith.api.endpoints import JSON, Request, operation
from termsmith.api.fields import KEY_RANGE, DomainName, Input, Text
from termsmith.api.jobs import JobSerializer, accepted
from termsmith.api.paging import PageQuery, page, page_of
from termsmith.web.documents.scope import Scope
from thesaurus.core.errors import ConflictError
from thesaurus.core.limits import size_check
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

GRAPHML = "application/graphml+xml"


class DocumentText(Input):
    text = Text(max_length=CHARACTER_LIMIT)
    title = Text(max_length=NAME_LENGTH, allow_blank=True, default="")
    set = Text(max_length=NAME_LENGTH, allow_blank=True, default="")


class DocumentFile(Input):
    file = serializers.FileField(help_text="Text, Markdown, HTML, Word or PDF.")
    set = Text(max_length=NAME_LENGTH, allow_blank=True, default="")


class DocumentQuery(PageQuery):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Part of the name.")
    set = serializers.CharField(required=False, allow_blank=True)
    domain = serializers.IntegerField(required=False, **KEY_RANGE)


class GraphQuery(Input):
    format = serializers.ChoiceField(["json", "graphml"], default="json")


class DocumentSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    set = serializers.CharField(source="set_name")
    state = serializers.ChoiceField(Document.State.values)
    error = serializers.CharField(help_text="Why it was refused.")
    warnings = serializers.ListField(child=serializers.CharField())
    word_count = serializers.IntegerField()
    themes = serializers.SerializerMethodField()
    domain = DomainName(allow_null=True, help_text="A person's choice.")
    suggested = DomainName(allow_null=True)
    confidence = serializers.FloatField(allow_null=True)

    def get_themes(self, document: Document) -> list[str]:
        return [name for name, _, _ in document.outline]


class DocumentDetailSerializer(DocumentSerializer):
    text = serializers.SerializerMethodField(help_text="As read; the graph's offsets are into it.")

    def get_text(self, document: Document) -> str:
        return built_of(document).text if document.build else ""


class DocumentAddedSerializer(DocumentSerializer):
    job = JobSerializer()


class VertexSerializer(serializers.Serializer):
    label = serializers.CharField()
    sense = serializers.CharField(help_text="A WordNet 3.0 sense key.")
    definition = serializers.CharField()
    uses = serializers.IntegerField()
    added = serializers.BooleanField(help_text="It links the text's words, and is not among them.")
    block = serializers.IntegerField(allow_null=True)


class EdgeSerializer(serializers.Serializer):
    source = serializers.IntegerField()
    target = serializers.IntegerField()
    kind = serializers.ChoiceField([kind.value for kind in EdgeKind])


class BlockSerializer(serializers.Serializer):
    name = serializers.CharField()
    weight = serializers.FloatField(help_text="Its share of the text.")
    vertices = serializers.ListField(child=serializers.IntegerField())


class WordSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    sense = serializers.CharField()
    vertex = serializers.IntegerField()


class GraphSerializer(serializers.Serializer):
    """Vertices and blocks are named by their places in these lists."""

    method = serializers.CharField()
    depth = serializers.IntegerField()
    blocks = BlockSerializer(many=True)
    vertices = VertexSerializer(many=True)
    edges = EdgeSerializer(many=True)
    words = WordSerializer(many=True, source="occurrences")


class Documents(APIView):
    @operation(
        "documents_list", Role.VIEWER, {200: page_of(DocumentSerializer)}, query=DocumentQuery
    )
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """List documents, the newest first, without those that were refused"""
        documents = Scope(thesaurus, request.GET).documents().select_related("domain", "suggested")
        return page(request, documents.order_by("-pk"), DocumentSerializer)

    @operation(
        "documents_add",
        Role.CURATOR,
        {202: DocumentAddedSerializer},
        body=DocumentText,
        form=DocumentFile,
    )
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Add a text or a file

        A job builds its graph, and leaves it `ready` or `refused`.
        """
        given = request.given
        shared = {"thesaurus": thesaurus, "set_name": given["set"], "by": request.user}
        if file := given.get("file"):
            size_check(file.size, file.name, limit=FILE_SIZE_LIMIT)
            [document] = files_add(files=[file], **shared)
        else:
            document = text_add(text=given["text"], title=given["title"], **shared)
        return accepted(request, thesaurus.jobs.get(kind="read"), DocumentSerializer(document).data)


class OneDocument(APIView):
    @operation("documents_read", Role.VIEWER, {200: DocumentDetailSerializer})
    def get(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Read a document, with its text"""
        document = get_object_or_404(thesaurus.documents, pk=id)
        return Response(DocumentDetailSerializer(document).data)

    @operation("documents_delete", Role.CURATOR, {204: None})
    def delete(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Delete a document, and the snippets that it gave"""
        document = get_object_or_404(thesaurus.documents, pk=id)
        documents_delete(thesaurus=thesaurus, keys=[document.pk])
        return Response(status=204)


class DocumentGraph(APIView):
    @operation(
        "documents_graph",
        Role.VIEWER,
        {(200, JSON): GraphSerializer, (200, GRAPHML): OpenApiTypes.BINARY},
        query=GraphQuery,
    )
    def get(self, request: Request, thesaurus: Thesaurus, id: int) -> HttpResponse:
        """Read a document's graph

        The answer is 409 until it has been built.
        """
        document = get_object_or_404(thesaurus.documents, pk=id)
        if not document.build:
            raise ConflictError(document.error or f"The graph of {document} is not built yet.")
        if request.query["format"] == "json":
            return Response(GraphSerializer(graph_of(document)).data)
        from concepts.core.downloads import graphml  # networkx is slow to import

        return HttpResponse(graphml(graph_of(document)), GRAPHML)
