"""Turns an upload's bytes into text."""

import chardet

from thesaurus.core.errors import InputError


def text_decode(data: bytes, name: str = "The file") -> str:
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), exclude_encodings=["utf-7"])[
        "encoding"
    ]
    if encoding is None:
        raise InputError(f"{name} is not text. Save it as CSV or plain text, in UTF-8.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: this is not {encoding} text. Save the file again, in UTF-8."
        ) from error
