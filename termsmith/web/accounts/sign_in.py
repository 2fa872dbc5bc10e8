"""Signing in: by password, by a one-time link, or by an invitation."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from termsmith.web.forms import posted, refusal_on
from thesaurus.people.credentials import link_find, link_redeem
from thesaurus.people.invitations import (
    invitation_accept,
    invitation_adds_to,
    invitation_find,
    invitation_sign_up,
)
from thesaurus.people.roles import installation_has_admin, person_find


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match."
    }

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        return str(person_find(typed) or typed)


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, has_admin=installation_has_admin())


class NewPasswordField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            strip=False,
            validators=[validate_password],
            help_text="At least 8 characters.",
            widget=forms.PasswordInput({"autocomplete": "new-password"}),
            **options,
        )


class WelcomeForm(forms.Form):
    name = forms.CharField(
        label="Username",
        max_length=150,
        help_text="One word with no spaces, such as ann or ann.müller.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = NewPasswordField()


@login_not_required
@never_cache
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the POST spends the link, since mail programs open links to preview them."""
    if not (link := link_find(secret)):
        return render(request, "accounts/link_spent.html", status=404)
    form = WelcomeForm(**posted(request), initial={"name": link.user or ""})
    if link.user:
        form.fields["name"].disabled = True
        form.fields["name"].help_text = ""
    if form.is_valid():
        with refusal_on(form, "name"):
            _sign_in(request, link_redeem(link=link, **form.cleaned_data))
            return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form, "link": link})


@login_not_required
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Whoever is signed in joins as they are. Anyone else makes an account, or signs in first."""
    if not (invitation := invitation_find(secret)):
        return render(request, "accounts/link_spent.html", {"is_invitation": True}, status=404)
    context: dict[str, Any] = {"invitation": invitation}
    if isinstance(request.user, User):
        context["has_role"] = not invitation_adds_to(invitation, request.user)
        if request.method == "POST":
            invitation_accept(invitation=invitation, user=request.user)
            return redirect(invitation.thesaurus)
    else:
        form = context["form"] = WelcomeForm(**posted(request))
        if form.is_valid():
            with refusal_on(form, "name"):
                _sign_in(request, invitation_sign_up(invitation=invitation, **form.cleaned_data))
                messages.success(request, f"Welcome to {invitation.thesaurus}.")
                return redirect(invitation.thesaurus)
    return render(request, "accounts/invitation.html", context)


def _sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
