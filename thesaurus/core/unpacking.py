"""Opens gzipped uploads without letting a small file fill the memory."""

import gzip
import io
import lzma
import zlib
from zipfile import BadZipFile

from thesaurus.core.errors import InputError
from thesaurus.core.limits import SIZE_LIMIT, size_check

ZIP_ERRORS = (
    BadZipFile,
    EOFError,
    LookupError,
    MemoryError,  # a damaged LZMA header asks for gigabytes
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
)
"""What `zipfile` raises on a damaged archive, depending on where the damage is."""

_GZIP_SIGNATURE = b"\x1f\x8b"


def unpacked(data: bytes, name: str, *, limit: int = SIZE_LIMIT) -> tuple[bytes, str]:
    """A file's content and its name without `.gz`. A file that is not gzipped passes through."""
    if data.startswith(_GZIP_SIGNATURE):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is a damaged or incomplete gzip file.") from error
    size_check(len(data), name, limit=limit)
    return data, name[:-3] if name.lower().endswith(".gz") else name
