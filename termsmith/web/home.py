"""The list of thesauri, and starting one."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classifier.counts import thesaurus_standings_count
from termsmith.actions.demo import DEMO_NAME, demo_create
from termsmith.web.access import Request, role_require
from termsmith.web.forms import LANGUAGES, posted, refusal_on
from thesaurus.people.models import Role
from thesaurus.people.roles import role_of, thesauri_of
from thesaurus.thesauri import NAME_LENGTH, thesaurus_create


class ThesaurusForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    language = forms.ChoiceField(
        choices=LANGUAGES, initial="en", help_text="The language that its terms are written in."
    )


def home(request: Request) -> HttpResponse:
    thesauri = [(t, thesaurus_standings_count(t)) for t in thesauri_of(request.user)]
    context = {
        "thesauri": thesauri,
        "can_create": role_of(request.user, None) == Role.ADMIN,
        "has_demo": any(thesaurus.name == DEMO_NAME for thesaurus, _ in thesauri),
    }
    return render(request, "home/home.html", context)


def create(request: Request) -> HttpResponse:
    role_require(role_of(request.user, None), Role.ADMIN)
    form = ThesaurusForm(**posted(request))
    if form.is_valid():
        with refusal_on(form, "name"):
            return redirect(thesaurus_create(**form.cleaned_data))
    return render(request, "home/create.html", {"form": form})


@require_POST
def demo(request: Request) -> HttpResponse:
    role_require(role_of(request.user, None), Role.ADMIN)
    return redirect(demo_create(by=request.user))


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")
