"""How long work reports on itself, to a job's row or to a bar in the terminal."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage ("Fetching snippets"), how much of it is done, and its total."""


def no_progress(stage: str, done: int, total: int) -> None:
    """For callers that nobody watches."""
