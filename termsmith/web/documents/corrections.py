"""What a curator changes in a document's graph."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from concepts.core.graph import DEPTHS, METHODS
from concepts.documents import documents_built
from concepts.graphs import RebuiltError, block_rename, graph_configure, sense_correct
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.forms import cleaned
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class GraphForm(forms.Form):
    method = forms.ChoiceField(choices=[(name, name.capitalize()) for name in METHODS])
    depth = forms.TypedChoiceField(choices=[(depth, depth) for depth in DEPTHS], coerce=int)


class SenseForm(forms.Form):
    lemma = forms.CharField(max_length=100)
    sense = forms.CharField(max_length=200, required=False)


class NameForm(forms.Form):
    build = forms.UUIDField()
    block = forms.IntegerField(min_value=0)
    name = forms.CharField(max_length=100, required=False)


@thesaurus_view(Role.CURATOR)
@require_POST
def configure(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    graph_configure(document=document, **cleaned(GraphForm(request.POST)))
    return redirect(document)


@thesaurus_view(Role.CURATOR)
@require_POST
def correct_sense(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    data = cleaned(SenseForm(request.POST))
    sense_correct(document=document, **data)
    return redirect(f"{document.get_absolute_url()}?{urlencode({'word': data['lemma']})}")


@thesaurus_view(Role.CURATOR)
@require_POST
def rename_block(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    document = get_object_or_404(documents_built(thesaurus), pk=pk)
    data = cleaned(NameForm(request.POST))
    if data.pop("build") != document.build:
        raise RebuiltError
    block_rename(document=document, **data)
    return redirect(f"{document.get_absolute_url()}?block={data['block']}")
