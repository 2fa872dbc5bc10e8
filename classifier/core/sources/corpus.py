"""A local corpus, searched through an SQLite FTS5 index in the cache directory.

The index has a row for each excerpt of a sentence or two, so a hit is already a snippet. It holds
`plain_words`, which leaves nothing in a term that FTS5 could take for syntax.
"""

import hashlib
import re
import shutil
import sqlite3
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from classifier.core.evidence import Snippet, Source, SourceError
from classifier.core.sources.passages import (
    DocumentReader,
    Passage,
    file_read,
    is_corpus_file,
    passages_read,
)
from classifier.core.word_forms import plain_words
from thesaurus.core.cache import cache_path, cached_folder
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold
from thesaurus.core.progress import Progress, no_progress

__all__ = ["Passage", "corpus_index", "corpus_open", "corpus_purge", "passages_read"]

STAGE = "Indexing the corpus"
_FORMAT = 1  # raise it when the schema, the excerpts or `plain_words` change
_HITS_RANKED = 1000  # keeps a common word as quick as a rare one
_SAME_SPELLING_BONUS = 1.25  # "Mars" is likelier to mean the planet than "mar" is

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_SENTENCE_END = r"(?:[.!?](?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)[\"”’)]?(?= )|[。！？])"
_EXCERPT = re.compile(rf"\S(?:.{{0,260}}$|.{{120,400}}?{_SENTENCE_END}|.{{0,400}}(?= |$)|.{{400}})")

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE passage (id INTEGER PRIMARY KEY, title, url);
    CREATE TABLE excerpt (id INTEGER PRIMARY KEY, passage, text);
    CREATE VIRTUAL TABLE words USING fts5(body, content='', tokenize="ascii tokenchars '+#'");
    CREATE VIRTUAL TABLE titles USING fts5(body, content='', tokenize="ascii tokenchars '+#'");
    INSERT INTO words (words, rank) VALUES ('hashsize', 32000000);
"""
_SEARCH = """
    SELECT text, title, url, passage, score
    FROM (
        SELECT * FROM (
            SELECT rowid AS id, -rank AS score FROM {table} WHERE {table} MATCH ? LIMIT ?
        ) ORDER BY score DESC LIMIT ?
    ) JOIN excerpt USING (id) JOIN passage ON passage.id = passage
"""


class Corpus(Source):
    def __init__(self, index: Path, language: str) -> None:
        self._language = language
        self._database = sqlite3.connect(
            f"{index.absolute().as_uri()}?immutable=1", uri=True, check_same_thread=False
        )
        weakref.finalize(self, self._database.close)

    def search(self, term: str, limit: int) -> Sequence[Snippet]:
        """The openings of passages named after the term, then other mentions, by BM25.

        A passage gives a second snippet only when too few passages mention the term.
        """
        if not (words := plain_words(term, self._language)):
            return []
        hits = self._hits("titles", term, words, limit // 2 or 1)
        hits += self._hits("words", term, words, 5 * limit)
        taken: Counter[int] = Counter()
        turns: dict[str, tuple[int, Snippet]] = {}
        for passage, snippet in hits:
            if (key := snippet.text.casefold()) not in turns:
                turns[key] = taken[passage], snippet
                taken[passage] += 1
        return [snippet for _, snippet in sorted(turns.values(), key=lambda turn: turn[0])[:limit]]

    def _hits(
        self, table: str, term: str, words: list[str], count: int
    ) -> list[tuple[int, Snippet]]:
        values = f'"{" ".join(words)}"', _HITS_RANKED, count
        try:
            rows = self._database.execute(_SEARCH.format(table=table), values).fetchall()
        except sqlite3.DatabaseError as error:
            raise SourceError(f"The corpus's index cannot be read: {error}.") from error
        spelling = fold(term)
        rows.sort(key=lambda r: -r[4] * (_SAME_SPELLING_BONUS if spelling in r[0].lower() else 1))
        return [(passage, Snippet(text, title, url)) for text, title, url, passage, _ in rows]


def corpus_open(
    path: Path,
    *,
    language: str,
    progress: Progress = no_progress,
    read_document: DocumentReader | None = None,
) -> Source:
    """A folder of documents, or one file that `passages_read` takes. Indexed again if changed."""
    path = path.resolve()
    files = _folder_files(path, read_document) if path.is_dir() else [path]
    stats = [file.stat() for file in files]
    total = sum(stat.st_size for stat in stats)

    def passages() -> Iterator[Passage]:
        done = 0
        for file, stat in zip(files, stats, strict=True):
            with file.open("rb") as content:
                if file == path:
                    found = passages_read(content, file.name, read_document=read_document)
                else:
                    found = file_read(content, str(file.relative_to(path)), read_document)
                for passage in found:
                    progress(STAGE, min(done + content.tell(), total - 1), total)
                    yield passage
            done += stat.st_size
        progress(STAGE, total, total)

    revision = repr([(f, s.st_size, s.st_mtime_ns) for f, s in zip(files, stats, strict=True)])
    return corpus_index(str(path), passages, language=language, revision=revision)


def corpus_index(
    key: str,
    passages: Callable[[], Iterable[Passage]],
    *,
    language: str,
    progress: Progress = no_progress,
    total: int = 0,
    revision: str = "",
) -> Source:
    """The corpus `key`, for which `passages` is called only if it has no index yet.

    Every installation of one user shares the cache, so `key` should be a UUID, not a row number.
    A new `revision` replaces the index. `total` is the number of passages, for `progress`.
    """
    version = _digest(f"{_FORMAT} {language} {revision}")
    build = partial(_build, passages=passages, language=language, progress=progress, total=total)
    folder = cached_folder(f"{_home(key)}/{version}", build)
    for index in folder.parent.glob("*/index.sqlite3"):
        if index.parent != folder and not index.parent.suffix:  # a draft is someone's work
            shutil.rmtree(index.parent, ignore_errors=True)
    return Corpus(folder / "index.sqlite3", language)


def corpus_purge(key: str) -> None:
    shutil.rmtree(cache_path(_home(key)), ignore_errors=True)


def _build(
    folder: Path,
    *,
    passages: Callable[[], Iterable[Passage]],
    language: str,
    progress: Progress,
    total: int,
) -> None:
    with closing(sqlite3.connect(folder / "index.sqlite3")) as database, database:
        database.executescript(_SCHEMA)
        for number, passage in enumerate(passages(), start=1):
            _passage_add(database, number, passage, language)
            if number % 500 == 0:
                progress(STAGE, number, max(total, number + 1))
    progress(STAGE, total, total)


def _passage_add(
    database: sqlite3.Connection, number: int, passage: Passage, language: str
) -> None:
    database.execute("INSERT INTO passage VALUES (?, ?, ?)", (number, passage.title, passage.url))
    title = " ".join(plain_words(passage.title, language))
    for text in _excerpts(passage.text):
        row = database.execute("INSERT INTO excerpt VALUES (NULL, ?, ?)", (number, text)).lastrowid
        words = " ".join(plain_words(text, language))
        database.execute("INSERT INTO words (rowid, body) VALUES (?, ?)", (row, words))
        if title and f" {title} " in f" {words} ":
            database.execute("INSERT INTO titles (rowid, body) VALUES (?, ?)", (row, title))
            title = ""


def _excerpts(text: str) -> Iterator[str]:
    for paragraph in _PARAGRAPH_BREAK.split(text):
        yield from _EXCERPT.findall(" ".join(paragraph.split()))


def _folder_files(folder: Path, read_document: DocumentReader | None) -> list[Path]:
    files = sorted(
        file
        for file in folder.rglob("*")
        if is_corpus_file(file.relative_to(folder), read_document) and file.is_file()
    )
    if not files:
        raise InputError(f"The folder {folder.name} holds no documents.")
    return files


def _home(key: str) -> str:
    return f"corpora/{_digest(key)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
