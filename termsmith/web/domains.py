from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from classifier.counts import domain_standings_count, standings_count
from classifier.setup import model_current, model_open
from classifier.standing import Standing, having, within
from termsmith.actions.domain_removal import domain_delete, domain_impact, domain_merge
from termsmith.actions.domains import domain_start
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import change_announce, counted
from termsmith.web.forms import posted, refusal_on
from termsmith.web.jobs import jobs_to_show
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.domains import domain_edit
from thesaurus.models import Domain, Thesaurus
from thesaurus.people.models import Role

TOP_WORDS = 24


class DomainForm(forms.Form):
    name = forms.CharField(max_length=LABEL_LIMIT, widget=forms.TextInput({"autofocus": True}))
    description = forms.CharField(
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
        help_text="What belongs here, in a sentence. The model reads it too.",
    )


class NewDomainForm(DomainForm):
    examples = forms.CharField(
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 6}),
        help_text="One term a line, new or already there. Five make a good start.",
    )

    def clean_examples(self) -> list[str]:
        return [line for line in self.cleaned_data["examples"].splitlines() if line.strip()]


@thesaurus_view(Role.VIEWER)
def domains(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    counts = domain_standings_count(thesaurus)
    rows = [(domain, counts[domain.pk]) for domain in thesaurus.domains.all()]
    scale = max((own.total() for _, own in rows), default=0)
    return render(request, "domains/domains.html", {"rows": rows, "scale": scale})


@thesaurus_view(Role.VIEWER)
def domain(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    domain = get_object_or_404(thesaurus.domains, pk=pk)
    context = {
        "jobs": jobs_to_show(thesaurus, "fetch", "search", "train"),
        "domain": domain,
        "counts": standings_count(thesaurus.terms.filter(within(domain))),
        "top_words": _top_words(domain),
        "examples": domain.terms.filter(having(Standing.ASSIGNED)).order_by("-decision")[:40],
    }
    return render(request, "domains/domain.html", context)


@thesaurus_view(Role.ADMIN)
def create(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = NewDomainForm(**posted(request))
    if form.is_valid():
        with refusal_on(form):
            domain, intake = domain_start(thesaurus=thesaurus, by=request.user, **form.cleaned_data)
            messages.success(request, f"Added {domain}. Undecided terms are being sorted again.")
            if intake and intake.rows.exclude(outcome="").exclude(term__domains=domain).exists():
                return redirect(intake)  # which says why some did not become examples
            return redirect(request.path if "another" in request.POST else domain)
    return render(request, "domains/form.html", {"form": form})


@thesaurus_view(Role.ADMIN)
def edit(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    domain = get_object_or_404(thesaurus.domains, pk=pk)
    initial = {"name": domain.name, "description": domain.description}
    form = DomainForm(**posted(request), initial=initial)
    if form.is_valid():
        with refusal_on(form, "name"):
            change = domain_edit(domain=domain, by=request.user, **form.cleaned_data)
            change_announce(request, change)
            return redirect(domain)
    return render(request, "domains/form.html", {"form": form, "domain": domain})


@thesaurus_view(Role.ADMIN)
def merge(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    domain = get_object_or_404(thesaurus.domains, pk=pk)
    form = forms.Form(**posted(request))
    form.fields["into"] = forms.ModelChoiceField(
        thesaurus.domains.exclude(pk=pk), label="Merge it into", empty_label="Choose a domain"
    )
    if form.is_valid():
        into = form.cleaned_data["into"]
        with refusal_on(form):
            domain_merge(domain=domain, into=into, by=request.user)
            messages.success(request, f"Merged {domain} into {into}.")
            return redirect(into)
    context = {"domain": domain, "form": form, "impact": domain_impact(domain)}
    return render(request, "domains/merge.html", context)


@thesaurus_view(Role.ADMIN)
def delete(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    domain = get_object_or_404(thesaurus.domains, pk=pk)
    impact = domain_impact(domain)
    if request.method == "POST":
        domain_delete(domain=domain, by=request.user)
        messages.success(request, f"Deleted {domain}, and queued {counted(impact.only_here)}.")
        return redirect("domains", thesaurus.slug)
    return render(request, "domains/delete.html", {"domain": domain, "impact": impact})


def _top_words(domain: Domain) -> list[tuple[str, float]]:
    trained = model_current(domain.thesaurus)
    if trained and domain.pk in trained.domain_keys and (model := model_open(trained)):
        return model.top_words(trained.domain_keys.index(domain.pk), TOP_WORDS)
    return []
