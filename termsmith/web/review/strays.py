"""Out-of-topic terms, and making a domain of some."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from classifier.reports import stray_groups
from termsmith.actions.domains import domain_from_strays
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import batch_announce, counted, redirect_back
from termsmith.web.forms import KeysField, cleaned
from termsmith.web.jobs import jobs_to_show
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

GROUPS_SHOWN = 10
TERMS_SHOWN = 60  # of each


class GroupForm(forms.Form):
    name = forms.CharField(max_length=LABEL_LIMIT)
    keys = KeysField(required=False)


@thesaurus_view(Role.VIEWER)
def strays(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    jobs = jobs_to_show(thesaurus, "train", "group")
    page = Paginator(stray_groups(thesaurus), GROUPS_SHOWN).get_page(request.GET.get("page"))
    shown = [key for group in page for key in group.keys[:TERMS_SHOWN]]
    labels = dict(thesaurus.terms.filter(pk__in=shown).values_list("pk", "label"))
    groups = [(g, [(key, labels[key]) for key in g.keys if key in labels]) for g in page]
    context = {"jobs": jobs, "page": page, "groups": groups}
    return render(request, "review/strays.html", context)


@thesaurus_view(Role.ADMIN)
@require_POST
def adopt(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    data = cleaned(GroupForm(request.POST))
    batch = domain_from_strays(thesaurus=thesaurus, by=request.user, **data)
    batch_announce(request, batch, f"Added {data['name']}, with {counted(batch.size, 'example')}.")
    return redirect_back(request)
