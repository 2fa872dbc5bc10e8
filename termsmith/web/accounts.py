"""Signing in, by password or by a one-time link."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from termsmith.web.forms import posted, refusal_on
from thesaurus.people.credentials import link_find, link_redeem
from thesaurus.people.roles import installation_has_admin


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, has_admin=installation_has_admin())


class WelcomeForm(forms.Form):
    name = forms.CharField(
        label="Username",
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@login_not_required
@never_cache
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the POST spends the link, since mail programs open links to preview them."""
    if not (link := link_find(secret)):
        return render(request, "accounts/link_spent.html", status=404)
    form = WelcomeForm(**posted(request), initial={"name": link.user or ""})
    form.fields["name"].disabled = link.user is not None
    if form.is_valid():
        with refusal_on(form, "name"):
            login(request, link_redeem(link=link, **form.cleaned_data))
            return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form, "link": link})
