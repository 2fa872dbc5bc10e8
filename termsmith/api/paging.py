"""Cursor paging. A page starts after the last row of the one before, so it costs the same at any
depth, and rows that come or go meanwhile make no other row repeat or go missing."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.core import signing
from django.db.models import F, Q, QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from termsmith.address import address_for
from termsmith.api.endpoints import Request
from termsmith.api.fields import Input
from thesaurus.core.errors import InputError

PAGE_SIZE = 100
PAGE_LIMIT = 1000


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=PAGE_LIMIT, default=PAGE_SIZE)
    cursor = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Follow `next`, which carries it."
    )


@cache
def page_of(shape: type[serializers.Serializer]) -> serializers.Serializer:
    following = serializers.URLField(allow_null=True, help_text="The next page, if there is one.")
    name = f"{shape.__name__.removesuffix('Serializer')}Page"
    return inline_serializer(name, {"results": shape(many=True), "next": following})


def page(
    request: Request,
    rows: QuerySet[Any],
    shape: type[serializers.Serializer],
    load: Callable[[list[Any]], Any] = list,
) -> Response:
    """The order of `rows` must leave no ties. `load` turns a page of them into what is shown."""
    order: Sequence[Any] = rows.query.order_by
    falling = [isinstance(part, str) and part.startswith("-") for part in order]
    places = {
        f"place{number}": F(part.lstrip("-")) if isinstance(part, str) else part
        for number, part in enumerate(order)
    }
    rows = rows.annotate(**places)
    signer = signing.Signer(salt=f"{request.path} {len(order)}")
    if cursor := request.query.get("cursor"):
        try:
            rows = rows.filter(_after(list(places), falling, signer.unsign_object(cursor)))
        except signing.BadSignature:
            raise InputError("That is no cursor of this list. Follow `next`.") from None

    limit, following = request.query["limit"], None
    found = list(rows[: limit + 1])
    if len(found) > limit:
        cursor = signer.sign_object([getattr(found[limit - 1], name) for name in places])
        here = address_for(request, request.get_full_path())
        following = replace_query_param(here, "cursor", cursor)
    return Response({"results": shape(load(found[:limit]), many=True).data, "next": following})


def _after(names: list[str], falling: list[bool], values: list[Any]) -> Q:
    """Written as a range of the first column, which an index can serve."""
    name, value, beyond = names[0], values[0], "lt" if falling[0] else "gt"
    past = Q((f"{name}__{beyond}", value))
    if len(names) == 1:
        return past
    return Q((f"{name}__{beyond}e", value)) & (past | _after(names[1:], falling[1:], values[1:]))
