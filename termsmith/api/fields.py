"""Strict inputs: a misspelt name or a value of the wrong type is refused, and never guessed at."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from thesaurus.core.limits import LABEL_LIMIT

KEY_RANGE = {"min_value": 1, "max_value": 2**53 - 1}  # what every JSON reader keeps exact


class Input(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [n for n in data if n not in self.fields]):
            hint = f"There is no such field. Choose from: {', '.join(self.fields) or 'none'}."
            raise serializers.ValidationError({name[:80]: hint for name in unknown[:10]})
        return super().to_internal_value(data)


class _Typed:
    json_types: tuple[type, ...]
    expected: str

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if data not in (serializers.empty, None) and type(data) not in self.json_types:
            raise serializers.ValidationError(f"This must be {self.expected}.")
        return super().run_validation(data)  # type: ignore[misc]  # a mixin of DRF's fields


class Text(_Typed, serializers.CharField):
    json_types, expected = (str,), "a string"


class Flag(_Typed, serializers.BooleanField):
    json_types, expected = (bool,), "true or false"


class Key(_Typed, serializers.IntegerField):
    json_types, expected = (int, float), "an id, which is a whole number"

    def __init__(self, **options: Any) -> None:
        super().__init__(**KEY_RANGE, **options)


class Items(serializers.ListField):
    def to_internal_value(self, data: Any) -> Any:
        """DRF would read every item before it counted them."""
        if isinstance(data, list) and len(data) > self.max_length:
            self.fail("max_length", max_length=f"{self.max_length:,}")
        return super().to_internal_value(data)


class TermInput(Input):
    """A term. A string stands for an object with `term` alone."""

    term = Text(max_length=LABEL_LIMIT)
    description = Text(max_length=20_000, allow_blank=True, required=False)
    other_labels = Items(child=Text(max_length=LABEL_LIMIT), max_length=100, required=False)

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"term": data} if isinstance(data, str) else data)


class DomainName(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class TermName(serializers.Serializer):
    id = serializers.IntegerField()
    label = serializers.CharField()


class Choice(serializers.Serializer):
    domain = DomainName()
    confidence = serializers.FloatField(help_text="The chance that this domain is right.")
    suggested = serializers.BooleanField(help_text="True for the first, and for further domains.")


class Fault(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    fields = serializers.DictField(child=serializers.CharField(), help_text="Faults, by field.")


class Error(serializers.Serializer):
    error = Fault()
