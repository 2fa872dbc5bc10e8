from typing import Any

from django import forms
from django.http import QueryDict

from termsmith.web.exchange.table_reading import ColumnsForm
from termsmith.web.forms import LANGUAGES
from thesaurus.core.errors import InputError
from thesaurus.core.limits import size_check
from thesaurus.core.sheets.outlines import layout_guess
from thesaurus.core.skos.syntaxes import is_rdf
from thesaurus.core.tables.columns import Role
from thesaurus.core.unpacking import unpacked
from thesaurus.exchange.models import Import, Upload
from thesaurus.exchange.plan import ABSENT_FATES, Options
from thesaurus.thesauri import NAME_LENGTH


class FileForm(forms.Form):
    file = forms.FileField(
        help_text="SKOS as Turtle, RDF/XML, JSON-LD or N-Triples, gzipped or not; or a spreadsheet."
    )

    def content(self) -> tuple[bytes, str]:
        file = self.cleaned_data["file"]
        size_check(file.size, file.name)
        return file.read(), file.name


class StartForm(FileForm):
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Leave it empty to use the file's name."
    )


class LayoutForm(ColumnsForm):
    """A thesaurus has more kinds of column than an intake, and may have no column of terms."""

    roles = tuple(Role)
    term_roles = (Role.TERM, Role.LEVEL, Role.PATH)
    unread = "Automatic"
    guess = staticmethod(layout_guess)

    def options(self) -> Options:
        return Options(separator=self.separator, columns=self.columns().to_json())


def layout_form(upload: Upload, query: QueryDict | None = None) -> LayoutForm | None:
    """None unless the file is a table."""
    try:
        if not is_rdf(*unpacked(bytes(upload.content), upload.name)):
            return LayoutForm(upload, query or QueryDict())
    except InputError:
        pass  # the import's own problem says why
    return None


class ChoicesForm(forms.Form):
    """Only the questions that this file raises. The fields are those of `Options`."""

    def __init__(self, record: Import, data: QueryDict | None = None) -> None:
        report: dict[str, Any] = record.report
        super().__init__(data, initial={**record.options, **report, "absent": Options.absent})
        if not report:
            return
        keys = [(choice["key"], choice["title"]) for choice in report["choices"]]
        self.fields["grouping"] = forms.ChoiceField(choices=keys)
        if not report["is_merge"]:
            names = dict(LANGUAGES)
            tags = {tag.partition("-")[0] for tag, _ in report["languages"]} - {""}
            tags = {report["language"], *(tags if report["is_rdf"] and tags else names)}
            self.fields["language"] = forms.ChoiceField(
                choices=sorted(((tag, names.get(tag, tag)) for tag in tags), key=lambda x: x[1]),
                label="Working language",
                help_text="Terms are shown and sorted in it. All other languages are kept.",
            )
        if report["conflicts"]["count"]:
            self.fields["overrule"] = forms.BooleanField(
                required=False, label="Take the file's side in these conflicts"
            )
        if report["absent"]["count"]:
            self.fields["absent"] = forms.ChoiceField(
                label="Terms that the file no longer has",
                widget=forms.RadioSelect,
                choices=[(key, fate.offer) for key, fate in ABSENT_FATES.items()],
            )
