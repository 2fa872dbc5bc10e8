"""A thesaurus's settings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classifier.core.methods import METHODS
from classifier.core.options import SIMILARITIES, WEIGHTINGS
from classifier.setup import setup_change, setup_of
from termsmith.actions.thesauri import thesaurus_delete
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import redirect_back
from termsmith.web.forms import LANGUAGES, posted, refusal_on
from thesaurus.core.errors import InputError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.thesauri import (
    NAME_LENGTH,
    thesaurus_edit,
    thesaurus_language_set,
    thesaurus_namespace_set,
)


class GeneralForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    language = forms.CharField(
        max_length=35,
        required=False,
        widget=forms.TextInput({"list": "languages", "autocomplete": "off"}),
        help_text="A tag such as en, fr or pt-BR. Terms are shown by their labels in this "
        "language, and their snippets are fetched again if those change.",
    )
    namespace = forms.CharField(
        max_length=1000,
        required=False,
        help_text="The start of every new term's IRI. Existing IRIs stay as they are.",
    )
    other_languages = forms.MultipleChoiceField(
        choices=LANGUAGES,
        required=False,
        widget=forms.SelectMultiple({"size": 6}),
        help_text="Other languages that its snippets use. Their stop words are left out too.",
    )


class LearningForm(forms.Form):
    method = forms.ChoiceField(
        choices=[(name, f"{m.title}. {m.summary}") for name, m in METHODS.items()],
        widget=forms.RadioSelect,
    )
    weighting = forms.ChoiceField(choices=[(name, name) for name in WEIGHTINGS])
    similarity = forms.ChoiceField(choices=[(name, name) for name in SIMILARITIES])
    target_precision = forms.FloatField(
        min_value=50,
        max_value=100,
        label="Share of accepted terms that should be right (%)",
        help_text="A higher figure sends more terms to review; 100 sends them all.",
    )

    def clean_target_precision(self) -> float:
        return self.cleaned_data["target_precision"] / 100


@thesaurus_view(Role.ADMIN)
def general(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = GeneralForm(**posted(request), initial=vars(thesaurus))
    if form.is_valid():
        wanted = dict(form.cleaned_data)
        language, namespace = wanted.pop("language"), wanted.pop("namespace")
        with refusal_on(form), transaction.atomic():
            if namespace:
                thesaurus_namespace_set(thesaurus=thesaurus, namespace=namespace)
            thesaurus_edit(thesaurus=thesaurus, **wanted)
            thesaurus_language_set(thesaurus=thesaurus, language=language or thesaurus.language)
            messages.success(request, "Saved.")
            return redirect_back(request)
        thesaurus.refresh_from_db()
    return render(request, "settings/general.html", {"form": form, "languages": LANGUAGES})


@thesaurus_view(Role.ADMIN)
def learning(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    setup = setup_of(thesaurus)
    initial = vars(setup) | {"target_precision": f"{100 * setup.target_precision:g}"}
    form = LearningForm(**posted(request), initial=initial)
    if form.is_valid():
        return _setup_save(request, form.cleaned_data)
    return render(request, "settings/learning.html", {"form": form})


@thesaurus_view(Role.ADMIN)
@require_POST
def use_fast_method(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    """The way out when MiniLM cannot be downloaded."""
    return _setup_save(request, {"method": "hybrid-fast"})


@thesaurus_view(Role.ADMIN)
@require_POST
def delete(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    if request.POST.get("name", "").strip() != thesaurus.name:
        raise InputError("Nothing was deleted: that is not the thesaurus's name.")
    thesaurus_delete(thesaurus)
    messages.success(request, f"Deleted {thesaurus}.")
    return redirect("home")


def _setup_save(request: Request, changes: dict[str, Any]) -> HttpResponse:
    setup_change(thesaurus=request.thesaurus, changes=changes)
    messages.success(request, "Saved. Undecided terms are being scored again.")
    return redirect_back(request)
