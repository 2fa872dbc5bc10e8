"""The themes that a set of documents shares."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from termsmith.web.access import Request, thesaurus_view
from termsmith.web.documents.scope import Scope
from termsmith.web.jobs import jobs_to_show
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

DOCUMENTS_SHOWN = 5


@thesaurus_view(Role.VIEWER)
def themes(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    from concepts.core.themes import themes_shared  # SciPy: not every page needs it

    jobs = jobs_to_show(thesaurus, "read")
    scope = Scope(thesaurus, request.GET)
    rows = list(scope.documents().exclude(build=None).values_list("pk", "name", "outline"))
    names = {key: name for key, name, _ in rows}
    shared = themes_shared({key: outline for key, _, outline in rows})
    page = Paginator(shared, 30).get_page(request.GET.get("page"))
    context = {
        "jobs": jobs,
        "scope": scope,
        "page": page,
        "document_count": len(rows),
        "rows": [
            (theme, [(names[a.document], a) for a in theme.appearances[:DOCUMENTS_SHOWN]])
            for theme in page
        ],
    }
    return render(request, "documents/themes.html", context)
