"""One document: its text beside its blocks and its graph."""

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRefresh

from concepts.core.graph import METHODS
from concepts.documents import documents_built
from concepts.graphs import graph_of
from concepts.models import Document
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.documents.corrections import GraphForm
from termsmith.web.documents.inspector import Inspector
from termsmith.web.documents.workspace import Workspace
from termsmith.web.downloads import download
from termsmith.web.jobs import jobs_to_show
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def document(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    document = get_object_or_404(thesaurus.documents, pk=pk)
    context = {"document": document, "jobs": jobs_to_show(thesaurus, "read")}
    if not document.build:
        return render(request, "documents/unread.html", context)
    workspace = Workspace(document, request.GET)
    form = GraphForm(initial={"method": document.method, "depth": document.depth})
    shown = {"workspace": workspace, "inspector": Inspector(workspace), "form": form}
    return render(request, "documents/document.html", context | shown | {"depths": METHODS})


@thesaurus_view(Role.VIEWER)
def select(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """The inspector for a new selection, and any other pane that has to change to show it."""
    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    if request.GET.get("build") != str(document.build):
        return HttpResponseClientRefresh()
    workspace = Workspace(document, request.GET)
    context = {"document": document, "workspace": workspace, "inspector": Inspector(workspace)}
    return render(request, "documents/_selected.html", context)


@thesaurus_view(Role.VIEWER)
def status(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    jobs = jobs_to_show(thesaurus, "read")
    document = get_object_or_404(thesaurus.documents, pk=pk)
    if document.state != Document.State.WAITING:
        return HttpResponseClientRefresh()
    return render(request, "documents/_status.html", {"document": document, "jobs": jobs})


@thesaurus_view(Role.VIEWER)
def graph_file(request: Request, thesaurus: Thesaurus, pk: int, format: str) -> FileResponse:
    from concepts.core.downloads import graphml, node_link_json  # networkx is slow to import

    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    match format:
        case "svg":
            context = {"document": document, "workspace": Workspace(document, request.GET)}
            data = render_to_string("documents/drawing.svg", context).encode()
        case "graphml":
            data = graphml(graph_of(document))
        case "json":
            data = node_link_json(graph_of(document))
        case _:
            raise Http404
    return download(lambda file: file.writelines([data]), name=document.name, extension=format)
