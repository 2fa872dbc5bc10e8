"""The preview's controls, with which a curator corrects how a table was read."""

from collections.abc import Iterator
from itertools import islice

from django import forms
from django.http import QueryDict

from termsmith.web.forms import cleaned
from thesaurus.core.errors import InputError
from thesaurus.core.tables.columns import Columns, Role, column_names, columns_guess, data_rows
from thesaurus.core.tables.reader import table_read
from thesaurus.exchange.models import Upload

SEPARATORS = {"": None, "lines": "", "comma": ",", "semicolon": ";", "tab": "\t"}
INTAKE_ROLES = (
    *(Role.TERM, Role.DOMAIN, Role.DESCRIPTION, Role.OTHER_LABELS, Role.ID, Role.IRI),
    *(Role.ASSIGNED_BY, Role.SUGGESTED, Role.STATE, Role.REASON, Role.FINGERPRINT),
)
SAMPLE_ROWS = 8


class SeparatorForm(forms.Form):
    separator = forms.ChoiceField(
        required=False,
        choices=[
            ("", "As detected"),
            ("lines", "None: one term a line"),
            ("comma", "Comma"),
            ("semicolon", "Semicolon"),
            ("tab", "Tab"),
        ],
    )


class ColumnsForm(forms.Form):
    """Bound to the query string, or to the guess while the curator has changed nothing."""

    roles: tuple[Role, ...] = INTAKE_ROLES
    term_roles: tuple[Role, ...] = (Role.TERM,)
    unread = "Keep as it is"
    guess = staticmethod(columns_guess)

    def __init__(self, upload: Upload, query: QueryDict) -> None:
        self.separator_form = SeparatorForm(query)
        self.separator = SEPARATORS[cleaned(self.separator_form)["separator"]]
        self.table = table_read(bytes(upload.content), upload.name, separator=self.separator)
        guess = self.guess(self.table)
        guessed = {f"column{column}": r for r, column in guess.roles.items() if r in self.roles}
        corrected = "header" in query
        super().__init__(query if corrected else {"header": guess.header_line, **guessed})
        self.doubt = "" if corrected else guess.doubt

        top = islice((row for row in self.table.rows if not row.is_empty), 20)
        lines = [(row.line, f"Line {row.line}: {', '.join(row.cells)[:50]}") for row in top]
        self.fields["header"] = forms.TypedChoiceField(
            choices=[("", "No header"), *lines], coerce=int, empty_value=None, required=False
        )
        roles = [("", self.unread), *((role.value, role.label) for role in self.roles)]
        for column in range(self.table.width):
            self.fields[f"column{column}"] = forms.ChoiceField(
                choices=roles,
                required=False,
                widget=forms.Select({"aria-label": f"Read column {column + 1} as"}),
            )

    def columns(self) -> Columns:
        data, roles = cleaned(self), {}
        for column in range(self.table.width):
            if name := data[f"column{column}"]:
                if (role := Role(name)) in roles:
                    raise InputError(f"Two columns are read as “{role.label}”. Choose one.")
                roles[role] = column
        if roles.keys().isdisjoint(self.term_roles):
            raise InputError("Choose the column that holds the terms.")
        return Columns(data["header"], roles)

    def headings(self) -> Iterator[tuple[str, forms.BoundField]]:
        names = column_names(self.table, self._header_only())
        return ((name, self[f"column{column}"]) for column, name in enumerate(names))

    def sample(self) -> list[list[str]]:
        rows = islice(data_rows(self.table, self._header_only()), SAMPLE_ROWS)
        return [[row.cell(column) for column in range(self.table.width)] for row in rows]

    def _header_only(self) -> Columns:
        return Columns(cleaned(self)["header"], {})
