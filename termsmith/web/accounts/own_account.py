"""A person's own password and tokens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import authenticate, update_session_auth_hash
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from termsmith.address import address_for
from termsmith.web.access import Request
from termsmith.web.accounts.sign_in import NewPasswordField
from termsmith.web.forms import posted
from thesaurus.people.credentials import password_set, token_issue
from thesaurus.people.roles import thesauri_of


class PasswordForm(forms.Form):
    # So named that django-axes masks it in its record of a failed attempt.
    password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    new_password = NewPasswordField()


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=100,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
        help_text="What it is for, so that you know later which one to revoke.",
    )

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.thesauri = {str(thesaurus.pk): thesaurus for thesaurus in thesauri_of(user)}
        choices = [("read", "Read all that you can"), ("write", "Do all that you can")]
        choices += [(key, f"Only reconcile against {t}") for key, t in self.thesauri.items()]
        self.fields["scope"] = forms.ChoiceField(label="It may", choices=choices)


@never_cache
def account(request: Request) -> HttpResponse:
    """A new token is shown in this reply alone, and not passed on in a session or a cookie."""
    form = TokenForm(request.user, **posted(request))
    if not form.is_valid():
        return _page(request, token_form=form)
    scope = form.cleaned_data["scope"]
    reconciles = form.thesauri.get(scope)
    secret = token_issue(
        user=request.user,
        name=form.cleaned_data["name"],
        read_only=scope != "write",
        reconciles=reconciles,
    )
    if reconciles:
        secret = address_for(request, reverse("reconcile", args=[reconciles.slug, secret]))
    return _page(request, secret=secret, reconciles=reconciles)


@require_POST
def token_revoke(request: Request, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    token.delete()
    messages.success(request, f"Revoked: {token}.")
    return redirect("account")


@never_cache
def password(request: Request) -> HttpResponse:
    form = PasswordForm(**posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        # Not `check_password`, which would let a borrowed browser guess without limit.
        if authenticate(request, username=request.user.username, password=typed["password"]):
            password_set(user=request.user, password=typed["new_password"])
            update_session_auth_hash(request, request.user)
            messages.success(request, "Your password is changed. Other browsers are signed out.")
            return redirect("account")
        form.add_error("password", "That is not your password.")
    return _page(request, password_form=form)


def _page(request: Request, **shown: Any) -> HttpResponse:
    context = {
        "tokens": request.user.tokens.select_related("reconciles").order_by("-pk"),
        "token_form": TokenForm(request.user),
        "password_form": PasswordForm(),
    }
    return render(request, "accounts/account.html", context | shown)
