"""From a term's label to the words that a search service is sent."""

import re
from dataclasses import dataclass

from thesaurus.core.language import tidy

QUERY_LENGTH = 300

_QUALIFIED = re.compile(r"(.*\S)\s+[(\[]([^()\[\]]+)[)\]]")
# Quoting is no defence: Wikipedia reads keywords before phrases, and Serper may refuse quotes.
_SYNTAX = re.compile(r'["“”\\:*?~<>\x00-\x1f\x7f-\x9f\ud800-\udfff]|&&|\|\|')
_WORD_PREFIX = re.compile(r"(?<!\S)[-!+]+")
_OPERATOR = re.compile(r"\b(?:AND|OR|NOT)\b")


@dataclass(frozen=True, slots=True)
class Expansion:
    """Narrows a search to the meaning that the thesaurus has in mind.

    >>> astronomy = Expansion(hint="astronomy")
    >>> astronomy.query("Mercury (planet)"), astronomy.query("Transit")
    ('Mercury planet', 'Transit astronomy')
    """

    by_qualifier: bool = True
    hint: str = ""

    def query(self, label: str) -> str:
        name, context = label, self.hint
        if qualified := _QUALIFIED.fullmatch(label[: 2 * QUERY_LENGTH]):
            name, context = qualified[1], qualified[2] if self.by_qualifier else self.hint
        # The hint alone would find snippets, but not about this term.
        return f"{name} {context}".strip() if syntax_strip(name) else name


def syntax_strip(query: str) -> str:
    """Only words are left, and nothing that a search engine would obey.

    >>> syntax_strip('intitle:"rock" AND -roll')
    'intitle rock and roll'
    """
    words = _WORD_PREFIX.sub("", _SYNTAX.sub(" ", query))
    return tidy(_OPERATOR.sub(lambda operator: operator[0].lower(), words))
