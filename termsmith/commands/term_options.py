"""The options that `categorize` and `evaluate` share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from classifier.core.evidence import Source
from classifier.core.methods import DEFAULT_METHOD, METHODS
from classifier.core.options import SIMILARITIES, WEIGHTINGS, Options
from classifier.core.sources import DEFAULT_SOURCE, SOURCES, source_open
from termsmith.commands.arguments import FILE
from thesaurus.core.language import language_check
from thesaurus.core.progress import Progress


def _choice(name: str, choices: Any, default: str | None, help: str) -> Callable:
    kind = click.Choice(list(choices), case_sensitive=False)
    return click.option(name, type=kind, default=default, show_default=True, help=help)


_OPTIONS = [
    _choice("--method", METHODS, DEFAULT_METHOD, "How to learn."),
    _choice("--source", SOURCES, None, f"Where to find snippets.  [default: {DEFAULT_SOURCE}]"),
    click.option(
        "--corpus",
        type=click.Path(exists=True, path_type=Path),
        help="Find snippets in a folder of documents, or in JSON Lines with `text`.",
    ),
    click.option(
        "--snippets", type=FILE, help="Take them from JSON Lines with `term`, `snippets`."
    ),
    click.option("--hint", default="", help="A word to add to each web search, such as astronomy."),
    click.option("--language", default="en", show_default=True, help="The terms' language code."),
    click.option(
        "--precision",
        type=click.FloatRange(0.5, 1),
        default=Options.target_precision,
        show_default=True,
        help="The share of accepted terms that should be right.",
    ),
    _choice("--weighting", WEIGHTINGS, Options.weighting, "For the ccl method."),
    _choice("--similarity", SIMILARITIES, Options.similarity, "For the ccl method."),
]


def term_options(command: Callable) -> Callable:
    """Adds an option for each field of `TermOptions`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class TermOptions:
    method: str
    source: str | None
    corpus: Path | None
    snippets: Path | None
    hint: str
    language: str
    precision: float
    weighting: str
    similarity: str

    def __post_init__(self) -> None:
        language_check(self.language)

    def for_learning(self) -> Options:
        return Options(
            self.method, (self.language,), self.precision, self.weighting, self.similarity
        )

    def sources_open(self, progress: Progress) -> list[Source]:
        """Every source that was named, or else the default one."""
        # Each is imported on use: most runs need only one.
        sources: list[Source] = []
        if self.snippets:
            from classifier.core.sources.snippet_file import SnippetFile

            sources.append(SnippetFile(self.snippets))
        if self.corpus:
            from classifier.core.sources.corpus import corpus_open
            from concepts.core.readers import text_read

            corpus = corpus_open(
                self.corpus, language=self.language, progress=progress, read_document=text_read
            )
            sources.append(corpus)
        if self.source or not sources:
            name = self.source or DEFAULT_SOURCE
            sources.append(source_open(name, language=self.language, hint=self.hint))
        return sources
