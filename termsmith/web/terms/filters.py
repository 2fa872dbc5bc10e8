"""The filters of the list of terms, which its bulk actions and its export share."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from classifier.standing import Standing, having, within
from termsmith.web.forms import cleaned
from thesaurus.models import Term, Thesaurus
from thesaurus.search import terms_search


class TermFilter(forms.Form):
    q = forms.CharField(required=False, max_length=500)
    state = forms.ChoiceField(required=False, choices=[("", "Any state"), *Standing.choices])

    def __init__(self, thesaurus: Thesaurus, query: QueryDict) -> None:
        super().__init__(query)
        self.thesaurus = thesaurus
        self.fields["domain"] = forms.ModelChoiceField(
            thesaurus.domains.all(), required=False, empty_label="Any domain"
        )
        self.fields["intake"] = forms.ModelChoiceField(
            thesaurus.intakes.all(), required=False, empty_label="Any intake"
        )
        for name in ("state", "domain", "intake"):
            self.fields[name].widget.attrs["aria-label"] = name.capitalize()

    def terms(self) -> QuerySet[Term]:
        wanted = cleaned(self)
        terms = self.thesaurus.terms.order_by("sort_key", "pk")
        if wanted["state"]:
            terms = terms.filter(having(Standing(wanted["state"])))
        if wanted["domain"]:
            terms = terms.filter(within(wanted["domain"]))
        if wanted["intake"]:
            terms = terms.filter(pk__in=wanted["intake"].rows.values("term"))
        return terms_search(self.thesaurus, terms, wanted["q"]) if wanted["q"] else terms
