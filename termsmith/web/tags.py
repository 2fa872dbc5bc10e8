"""Template tags and filters, available in every template."""

import re
import uuid
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from classifier.standing import Standing
from termsmith.web.feedback import counted
from termsmith.web.forms import LANGUAGES
from thesaurus.core.language import is_foreign
from thesaurus.models import Thesaurus

register = template.Library()
register.filter(counted)
register.simple_tag(uuid.uuid4, name="fresh_token")


@register.simple_tag
@cache
def icon(name: str, size: int = 16) -> str:
    return lucide(name, size=size, aria_hidden="true", **{"class": "icon"})


@register.simple_tag(takes_context=True)
def page(context: template.Context, name: str, *args: Any) -> str:
    """`url`, for a page of the current thesaurus."""
    return reverse(name, args=[context["thesaurus"].slug, *args])


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, title: str, symbol: str) -> SafeString:
    """A link that is marked as current on its own page and on those below it."""
    url, here = page(context, name), escape_uri_path(context["request"].path)
    is_current = here == url if name == "overview" else here.startswith(url)
    return _link(url, format_html("{}{}", icon(symbol), title), is_current)


@register.simple_tag(takes_context=True)
def tab_link(context: template.Context, name: str, title: str) -> SafeString:
    return _link(page(context, name), title, context["request"].resolver_match.url_name == name)


def _link(url: str, content: str, is_current: bool) -> SafeString:
    current = mark_safe(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}</a>', url, current, content)


@register.filter
def language_name(tag: str) -> str:
    """“French” for `fr`, and “English (GB)” for `en-GB`."""
    primary, _, variety = tag.partition("-")
    name = dict(LANGUAGES).get(primary.lower())
    return f"{name} ({variety.upper()})" if name and variety else name or tag or "No language"


@register.filter
def foreign_to(tag: str, thesaurus: Thesaurus) -> bool:
    return is_foreign(tag, thesaurus.language)


@register.filter
def percent(share: float | None) -> str:
    """Never 100% for what is less than certain."""
    if share is None:
        return ""
    return f"{share if share >= 1 else min(share, 0.99):.0%}"


@register.filter
def total(counts: Mapping[Standing, int]) -> int:
    """A template cannot call `Counter.total`, which it would take for a key."""
    return sum(counts.values())


@register.filter
def in_order(counts: Mapping[Standing, int]) -> list[tuple[Standing, int]]:
    return [(standing, counts[standing]) for standing in Standing if counts.get(standing)]


@register.simple_tag
def marked(text: str, term: str, words: Iterable[str] = ()) -> SafeString:
    """The text, with the term highlighted and the words that weighed most underlined."""
    spelling = r"[\s_-]+".join(map(re.escape, re.split(r"[\s_-]+", term.partition(" (")[0])))
    weighed = "|".join(map(re.escape, words)) or "(?!)"
    pattern = re.compile(rf"(?<!\w)(?:({spelling}(?:e?s)?)|((?:{weighed})(?:e?s)?))(?!\w)", re.I)
    parts, end = [], 0
    for match in pattern.finditer(text):
        shape = "<mark>{}</mark>" if match[1] else '<b class="weighed">{}</b>'
        parts += [escape(text[end : match.start()]), format_html(shape, match[0])]
        end = match.end()
    return mark_safe("".join([*parts, escape(text[end:])]))


@register.inclusion_tag("terms/_standings_bar.html")
def standings_bar(counts: Mapping[Standing, int], scale: int = 0) -> dict[str, Any]:
    """A stacked bar, the settled terms first. Its full width stands for `scale` terms, or all."""
    segments, start = [], 0.0
    for standing, count in in_order(counts):
        width = 100 * count / (scale or total(counts))
        segments.append({"standing": standing, "count": count, "x": start, "width": width})
        start += width
    return {"segments": segments}
