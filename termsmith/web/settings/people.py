"""The People tab of a thesaurus's settings."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from termsmith.address import address_for
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.forms import cleaned, posted
from thesaurus.models import Thesaurus
from thesaurus.people.invitations import invitation_issue, invitations_open
from thesaurus.people.models import Role
from thesaurus.people.roles import members_of, role_of, role_set


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=Role.choices,
        coerce=lambda value: Role(int(value)),
        initial=Role.CURATOR,
        help_text="A viewer reads and exports. A curator also adds, decides and edits terms. "
        "An admin also imports, and manages domains, settings and people.",
    )


class InvitationForm(RoleForm):
    note = forms.CharField(
        label="For whom",
        max_length=100,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    field_order = ["note", "role"]


@thesaurus_view(Role.ADMIN)
@never_cache
def people(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form, link = InvitationForm(**posted(request)), ""
    if form.is_valid():
        secret = invitation_issue(thesaurus=thesaurus, by=request.user, **form.cleaned_data)
        link = address_for(request, reverse("invitation", args=[secret]))
        form = InvitationForm()
    context = {
        "form": form,
        "secret": link,
        "members": members_of(thesaurus),
        "roles": Role.choices,
        "invitations": invitations_open().filter(thesaurus=thesaurus),
    }
    return render(request, "settings/people.html", context)


@thesaurus_view(Role.ADMIN)
@require_POST
def role_change(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    user = _member(thesaurus, pk)
    return _role_give(request, user, cleaned(RoleForm(request.POST))["role"])


@thesaurus_view(Role.ADMIN)
@require_POST
def remove(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    return _role_give(request, _member(thesaurus, pk), None)


@thesaurus_view(Role.ADMIN)
@require_POST
def withdraw(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    get_object_or_404(thesaurus.invitations, pk=pk).delete()
    messages.success(request, "That link no longer works.")
    return redirect("settings-people", thesaurus.slug)


def _member(thesaurus: Thesaurus, key: int) -> User:
    """Nobody else can be given a role from here, or even be looked up."""
    return get_object_or_404(thesaurus.memberships, user__pk=key).user


def _role_give(request: Request, user: User, role: Role | None) -> HttpResponse:
    thesaurus = request.thesaurus
    role_set(user=user, role=role, thesaurus=thesaurus)
    if now := role_of(user, thesaurus):
        messages.success(request, f"{user} is now {now.name.lower()}.")
    else:
        messages.success(request, f"{user} is removed. Their decisions stay in the history.")
    is_still_admin = role_of(request.user, thesaurus) == Role.ADMIN
    return redirect("settings-people", thesaurus.slug) if is_still_admin else redirect("home")
