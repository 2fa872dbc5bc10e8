"""What commands print: results on standard output, progress on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from thesaurus.core.progress import Progress
from thesaurus.core.tables.writer import csv_write


def rows_print(rows: Iterable[Mapping[str, Any]], *, columns: Sequence[str], format: str) -> None:
    """Print a row per result, as `csv` or `jsonl`; always UTF-8, whatever the terminal says."""
    if format == "jsonl":
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        sys.stdout.buffer.writelines(line.encode() for line in lines)
    else:
        cells = ([row[column] for column in columns] for row in rows)
        csv_write(sys.stdout.buffer, [columns, *cells], mark_encoding=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A progress callback that draws one bar per stage, if standard error is a terminal."""
    bars: dict[str, tqdm] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in bars:
            bars[stage] = tqdm(desc=stage, total=total, disable=None, leave=False, unit="")
        bars[stage].total = total
        bars[stage].update(done - bars[stage].n)
        if done >= total:
            bars.pop(stage).close()

    try:
        yield show
    finally:
        for bar in bars.values():
            bar.close()
