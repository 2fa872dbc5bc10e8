"""Markdown, without its front matter and its code."""

import re

from markdown_it import MarkdownIt

from concepts.core.readers.document import DocumentText
from concepts.core.readers.html import prose
from concepts.core.readers.plain import short_text_decode

_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---\r?\n", re.DOTALL)


def read(data: bytes, name: str) -> DocumentText:
    source = _FRONT_MATTER.sub("", short_text_decode(data, name))
    page = MarkdownIt().enable("table").render(source)
    return DocumentText(prose(page, name))
