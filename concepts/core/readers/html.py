"""A web page's own content, without what the site puts around it."""

import re

from selectolax.lexbor import LexborHTMLParser

from concepts.core.readers.cleaning import paragraphs_tidy
from concepts.core.readers.document import DocumentText
from thesaurus.core.decoding import text_decode
from thesaurus.core.errors import InputError

TAG_LIMIT = 1_000_000
DEPTH_LIMIT = 10_000  # the parser's time grows with the square of the depth

_NOT_PROSE = """
    script, style, noscript, template, svg, math, iframe, select, button, pre > x-code, [hidden],
    nav, aside, footer, body > header, [role=navigation], [role=banner], [role=contentinfo],
    [role=doc-bibliography], .references, sup.reference
"""
_BLOCKS = """
    p, div, section, article, header, blockquote, pre, address, figcaption, center, hr,
    h1, h2, h3, h4, h5, h6, ul, ol, li, dt, dd, caption, tr, td, th
"""
# Any tag but those that pages need not close.
_NESTING = re.compile(
    r"<(/?)(?!(?:a|p|li|d[dt]|t[dhr]|option|[bh]r|wbr|img|input|meta|link|col|area|source)[\s/>])"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
# The parser copies each of these that is left open into every later paragraph, unless renamed.
_FORMATTING = re.compile(
    r"(</?)(?=(?:[bisu]|big|code|em|font|nobr|small|strike|strong|tt)[\s/>])", re.IGNORECASE
)
_BLOCK_EDGE = "\u2029"


def read(data: bytes, name: str) -> DocumentText:
    return DocumentText(prose(text_decode(data, name), name))


def prose(page: str, name: str) -> str:
    _markup_check(page, name)
    tree = LexborHTMLParser(_FORMATTING.sub(r"\1x-", page))
    for node in reversed(tree.css(_NOT_PROSE)):  # inner ones first
        node.decompose()
    root = tree.css_first("main, [role=main]")
    if root is None or not root.text(strip=True):
        root = tree.body
    if root is None:
        return ""
    for node in root.css("br"):
        node.insert_after("\n")
    for node in root.css(_BLOCKS):
        node.insert_before(_BLOCK_EDGE)
        node.insert_after(_BLOCK_EDGE)
    return paragraphs_tidy(root.text().split(_BLOCK_EDGE), name)


def _markup_check(page: str, name: str) -> None:
    if page.count("<") > TAG_LIMIT:
        raise InputError(f"{name} has too much markup: the limit is {TAG_LIMIT:,} tags.")
    depth = 0
    for closing in _NESTING.findall(page):
        depth = max(depth - 1, 0) if closing else depth + 1
        if depth > DEPTH_LIMIT:
            raise InputError(f"{name} nests its tags too deep: the limit is {DEPTH_LIMIT:,}.")
