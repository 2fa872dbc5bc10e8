"""What the pages' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf.locale import LANG_INFO
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from thesaurus.core.errors import InputError, TermsmithError

_NAMES = {
    code: info["name"] for code, info in LANG_INFO.items() if "name" in info and len(code) == 2
}
LANGUAGES = sorted((_NAMES | {"zh": "Chinese"}).items(), key=lambda language: language[1])


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class KeyField(forms.IntegerField):
    """A row's primary key."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


class KeysField(forms.Field):
    """Primary keys, from inputs that share a name."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return list(dict.fromkeys(KeyField().clean(item) for item in value or []))


def posted(request: HttpRequest) -> dict[str, Any]:
    """The arguments that bind a form to a POST, and leave it unbound otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For forms that are not typed into, and so have no place to show an error."""
    if not form.is_valid():
        causes = (f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items())
        raise InputError(
            f"That cannot be done; reload the page and try again. ({'; '.join(causes)})"
        )
    return form.cleaned_data


@contextmanager
def refusal_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Turns a service's refusal into an error on the form, which keeps what was typed."""
    try:
        yield
    except TermsmithError as error:
        form.add_error(field, str(error))
