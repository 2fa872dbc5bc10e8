"""The codes and files of compiled WordNet."""

import mmap
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np


class Pos(IntEnum):
    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    ADVERB = 3


class Link(IntEnum):
    """What a link's target is to its source."""

    BROADER = 0
    NARROWER = 1
    WHOLE = 2
    PART = 3
    TOPIC = 4
    IN_TOPIC = 5
    RELATED = 6


def arrays_save(folder: Path, **arrays: np.ndarray) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def array_open(folder: Path, name: str) -> np.ndarray:
    """Read-only, and paged in on use. A plain view, since a `memmap` is slow to index."""
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


def lines_save(folder: Path, **files: Sequence[str]) -> None:
    for name, lines in files.items():
        (folder / f"{name}.txt").write_bytes("\n".join(lines).encode("ascii"))
        arrays_save(folder, **{name: np.cumsum([0, *(len(line) + 1 for line in lines)])})


class Lines:
    """What `lines_save` wrote, by line number."""

    def __init__(self, folder: Path, name: str) -> None:
        self._starts = array_open(folder, name).data
        with (folder / f"{name}.txt").open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __getitem__(self, number: int) -> str:
        return self._text[self._starts[number] : self._starts[number + 1] - 1].decode()

    def all(self) -> list[str]:
        return self._text[:].decode().split("\n")
