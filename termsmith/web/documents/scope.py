"""Which documents a page is about. The choice travels from tab to tab in the query string."""

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.http import urlencode

from concepts.models import Document
from termsmith.web.forms import KeyField, KeysField, cleaned
from thesaurus.models import Thesaurus


class Scope(forms.Form):
    q = forms.CharField(required=False)
    set = forms.CharField(required=False)
    domain = KeyField(required=False)
    only = KeysField(required=False)

    def __init__(self, thesaurus: Thesaurus, query: QueryDict) -> None:
        super().__init__(query)
        self.thesaurus = thesaurus
        self.chosen = {name: value for name, value in cleaned(self).items() if value}

    @property
    def query(self) -> str:
        return f"?{urlencode(self.chosen, doseq=True)}" if self.chosen else ""

    @cached_property
    def set_names(self) -> list[str]:
        named = self.thesaurus.documents.exclude(set_name="").order_by("set_name")
        return list(named.values_list("set_name", flat=True).distinct())

    def documents(self) -> QuerySet[Document]:
        filters = {
            "q": lambda text: Q(name__icontains=text),
            "set": lambda name: Q(set_name=name),
            "domain": lambda key: Q(domain=key) | Q(domain=None, suggested=key),
            "only": lambda keys: Q(pk__in=keys),
        }
        documents = self.thesaurus.documents.exclude(state=Document.State.REFUSED)
        return documents.filter(*(filters[name](value) for name, value in self.chosen.items()))
