"""The Evidence tab of the settings: local sources, web sources and corpora."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classifier.core.evidence import MOST_SNIPPETS
from classifier.core.sources import LOCAL_SOURCES, WEB_SOURCES
from classifier.core.sources.web.queries import QUERY_LENGTH, Expansion
from classifier.evidence.web.queue import searches_start
from classifier.evidence.web.settings import (
    evidence_settings_change,
    web_try,
    web_turn_off,
    web_turn_on,
    wikipedia_decline,
)
from classifier.evidence.web.status import web_statuses
from classifier.setup import setup_of
from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.feedback import counted, redirect_back
from termsmith.web.forms import cleaned, posted, refusal_on
from termsmith.web.jobs import jobs_to_show
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.people.roles import role_of

TRIAL_WORDS = "Jupiter"  # a word of most languages, and nobody's secret


class EvidenceForm(forms.Form):
    sources = forms.MultipleChoiceField(
        choices=[(name, f"{s.title}. {s.summary}") for name, s in LOCAL_SOURCES.items()],
        required=False,
        label="On this machine",
        widget=forms.CheckboxSelectMultiple,
    )
    snippets_per_term = forms.IntegerField(
        min_value=1, max_value=MOST_SNIPPETS, help_text="More than ten rarely helps."
    )
    hint = forms.CharField(
        required=False,
        max_length=100,
        label="Hint for web searches",
        help_text="A word that is added to each search, such as “astronomy”. A narrow one "
        "leaves many terms with no result.",
    )
    by_qualifier = forms.BooleanField(
        required=False, label="Where a term has a qualifier, as “Mercury (planet)” does, add that"
    )


class WebForm(forms.Form):
    setting = forms.CharField(required=False, max_length=500)
    words = forms.CharField(required=False, max_length=QUERY_LENGTH, label="Words to try")

    def __init__(self, request: Request, source: str, **binding: Any) -> None:
        super().__init__(auto_id=f"{source}-%s", initial={"words": TRIAL_WORDS}, **binding)
        self.source, self.entry = source, WEB_SOURCES[source]
        stored = request.thesaurus.web_setups.filter(source=source).values_list("setting").first()
        own, wanted, field = stored[0] if stored else "", self.entry.setting, self.fields["setting"]
        field.label, field.help_text = wanted.label, wanted.help
        if wanted.is_secret:
            field.widget = forms.PasswordInput({"autocomplete": "new-password"})
        else:
            self.initial["setting"] = own
        if own or wanted.preset:
            origin = "Saved" if own else f"Set by {wanted.variable}"
            field.widget.attrs["placeholder"] = f"{origin}. Type to replace it."
        if wanted.is_address and role_of(request.user, None) != Role.ADMIN:
            field.disabled = True
            field.help_text = "Only an admin of the whole installation can change it."

    def clean_setting(self) -> str:
        setting, wanted = self.cleaned_data["setting"], self.entry.setting
        if wanted.is_address and "@" in setting:
            raise forms.ValidationError(f"An address with a password goes in {wanted.variable}.")
        return setting


class StartForm(forms.Form):
    approved = forms.IntegerField(min_value=0)


@thesaurus_view(Role.ADMIN)
def evidence(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = EvidenceForm(**posted(request), initial=vars(setup_of(thesaurus)))
    if form.is_valid():
        data = form.cleaned_data
        expansion = Expansion(data.pop("by_qualifier"), data.pop("hint"))
        evidence_settings_change(thesaurus=thesaurus, expansion=expansion, **data)
        messages.success(request, "Saved. Undecided terms are being scored again.")
        return redirect_back(request)
    return render(request, "settings/evidence.html", _context(request, form))


@sensitive_post_parameters()
@thesaurus_view(Role.ADMIN)
@require_POST
def turn_on(request: Request, thesaurus: Thesaurus, source: str) -> HttpResponse:
    form = _web_form(request, source)
    if form.is_valid():
        with refusal_on(form, "setting"):
            web_turn_on(thesaurus=thesaurus, source=source, setting=form.cleaned_data["setting"])
            messages.success(request, f"{form.entry.title} is on.")
            return redirect("settings-evidence", thesaurus.slug)
    general = EvidenceForm(initial=vars(setup_of(thesaurus)))
    return render(request, "settings/evidence.html", _context(request, general, form))


@thesaurus_view(Role.ADMIN)
@require_POST
def turn_off(request: Request, thesaurus: Thesaurus, source: str) -> HttpResponse:
    title = _web_form(request, source).entry.title
    web_turn_off(thesaurus=thesaurus, source=source)
    messages.success(request, f"{title} is off. Its snippets are kept, but no longer used.")
    return redirect("settings-evidence", thesaurus.slug)


@sensitive_post_parameters()
@thesaurus_view(Role.ADMIN)
@require_POST
def trial(request: Request, thesaurus: Thesaurus, source: str) -> HttpResponse:
    form = _web_form(request, source)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusal_on(form):
            setting, words = form.cleaned_data["setting"], form.cleaned_data["words"] or TRIAL_WORDS
            found = web_try(thesaurus=thesaurus, source=source, setting=setting, words=words)
            context |= {"words": words, "snippets": found}
    return render(request, "settings/_trial.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def start(request: Request, thesaurus: Thesaurus, source: str) -> HttpResponse:
    if source not in WEB_SOURCES:
        raise Http404
    web = get_object_or_404(thesaurus.web_setups, source=source)
    if web.paused or web.entry.paid:
        role_require(request.role, Role.ADMIN)
    count = searches_start(web=web, **cleaned(StartForm(request.POST)))
    messages.success(request, f"{web} is being asked about {counted(count)}.")
    return redirect_back(request)


@thesaurus_view(Role.ADMIN)
@require_POST
def decline(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    wikipedia_decline(thesaurus)
    return redirect_back(request)


def _web_form(request: Request, source: str) -> WebForm:
    if source not in WEB_SOURCES:
        raise Http404
    return WebForm(request, source, data=request.POST)


def _context(request: Request, form: EvidenceForm, bound: WebForm | None = None) -> dict[str, Any]:
    jobs = jobs_to_show(request.thesaurus, "search")
    statuses = {status.web.source: status for status in web_statuses(setup_of(request.thesaurus))}
    webs = [
        (bound if bound and bound.source == name else WebForm(request, name), statuses.get(name))
        for name in WEB_SOURCES
    ]
    return {"form": form, "webs": webs, "web_statuses": statuses.values(), "jobs": jobs}
