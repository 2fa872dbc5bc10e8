"""Documents' domains: giving them, and what tells each domain's documents from the others."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from concepts.categorizing import documents_assign, method_choose, suggestions_accept
from concepts.models import Library
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.documents.library import TickedForm
from termsmith.web.feedback import counted, redirect_back
from termsmith.web.forms import KeyField, cleaned
from termsmith.web.jobs import jobs_to_show
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


def _methods() -> list[tuple[str, str]]:
    from concepts.core.categorizing import METHODS  # SciPy: not every page needs it

    return [(name, f"{name}: {method.description}") for name, method in METHODS.items()]


class MethodForm(forms.Form):
    method = forms.ChoiceField(choices=_methods)


@thesaurus_view(Role.VIEWER)
def domains(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    jobs = jobs_to_show(thesaurus, "read", "sort documents")
    library = Library.objects.filter(thesaurus=thesaurus).first() or Library()
    unassigned = thesaurus.documents.filter(domain=None).order_by()
    suggested = dict(unassigned.values_list("suggested").annotate(Count("pk")))
    taught = thesaurus.domains.annotate(examples=Count("documents")).filter(examples__gt=0)
    context = {
        "jobs": jobs,
        "form": MethodForm(initial={"method": library.method}),
        "rows": [
            (domain, suggested.get(domain.pk, 0), library.telling.get(str(domain.pk), []))
            for domain in taught.order_by("name")
        ],
    }
    return render(request, "documents/domains.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def assign(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = TickedForm(request.POST)
    form.fields["domain"] = forms.ModelChoiceField(thesaurus.domains.all(), required=False)
    data = cleaned(form)
    count = documents_assign(thesaurus=thesaurus, keys=data["documents"], domain=data["domain"])
    messages.success(
        request, f"Put {counted(count, 'document')} in {data['domain'] or 'no domain'}."
    )
    return redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def accept(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    count = suggestions_accept(thesaurus=thesaurus, shown=_shown_suggestions(request))
    messages.success(request, f"Accepted {counted(count, 'suggestion')}.")
    return redirect_back(request)


def _shown_suggestions(request: Request) -> dict[int, int]:
    """What the page suggested for the ticked documents. The model may have moved on since."""
    keys = cleaned(TickedForm(request.POST))["documents"]
    form = forms.Form(request.POST)
    form.fields.update({f"suggested-{key}": KeyField(required=False) for key in keys})
    return {key: domain for key, domain in zip(keys, cleaned(form).values(), strict=True) if domain}


@thesaurus_view(Role.ADMIN)
@require_POST
def method(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    method_choose(thesaurus=thesaurus, **cleaned(MethodForm(request.POST)))
    return redirect_back(request)
