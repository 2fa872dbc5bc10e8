"""What every reader returns, and the limits that it keeps to."""

from typing import NamedTuple

from thesaurus.core.errors import InputError

FILE_SIZE_LIMIT = 100 * 2**20
CHARACTER_LIMIT = 3_000_000


class DocumentText(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()


def length_check(characters: int, name: str) -> None:
    if characters > CHARACTER_LIMIT:
        raise InputError(
            f"{name} is too long: the limit is {CHARACTER_LIMIT:,} characters. Split it in parts."
        )
