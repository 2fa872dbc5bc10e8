"""Entity Context Lexicons: the words around a term, and their counts (section 2.1 of the paper)."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count, islice

from scipy.sparse import csr_array

from classifier.core.arrays import run_sums, tally
from classifier.core.entities import Entity
from thesaurus.core.language import stop_words

# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0981-\u0dff"  # Python's \w leaves out Indic vowel signs
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W\d_](?:[^\W_{_IDEOGRAPHS}]|[{_MARKS}])+")
_SNIPPET_LENGTH = 2000  # a whole essay pasted as a note must not drown the rest


def texts_of(entity: Entity) -> list[str]:
    """The label counts as a snippet, so that a term without any still has words."""
    return [entity.label, *(snippet.text[:_SNIPPET_LENGTH] for snippet in entity.snippets)]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Vocabulary:
    """Gives every word that is no stop word a column, for good."""

    def __init__(self, languages: Sequence[str]) -> None:
        self.words = [""]  # a column that stays empty: scikit-learn refuses a matrix without any
        self._columns: dict[str, int] = defaultdict(count(1).__next__)
        ignored, columns = stop_words(*languages), self._columns

        @lru_cache(maxsize=300_000)
        def columns_of(piece: str) -> tuple[int, ...]:
            return tuple([columns[word] for word in words_of(piece) if word not in ignored])

        self._columns_of = columns_of

    def lexicons(self, entities: Sequence[Entity]) -> tuple[csr_array, csr_array]:
        """Word counts and snippet counts, (entities, words), with the same cells filled."""
        texts = [texts_of(entity) for entity in entities]
        # Splitting at spaces is far faster than the pattern, which then sees each piece once.
        pieces: dict[str, int] = defaultdict(count().__next__)
        split = [list(map(pieces.__getitem__, text.split())) for text in chain(*texts)]
        columns = list(map(self._columns_of, pieces))
        new = list(islice(reversed(self._columns), len(self._columns) + 1 - len(self.words)))
        self.words += reversed(new)

        by_text = tally(split, len(pieces)) @ tally(columns, len(self.words))
        owners = run_sums([len(own) for own in texts])
        word_counts = owners @ by_text
        by_text.data[:] = 1
        return word_counts.sorted_indices(), (owners @ by_text).sorted_indices()
