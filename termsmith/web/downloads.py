from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils.text import slugify


def download(write: Callable[[IO[bytes]], None], *, name: str, extension: str) -> FileResponse:
    """Written to the end before it is sent, so that a failure never looks like a short file."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True) or 'termsmith'}.{extension}"
    return FileResponse(file, as_attachment=True, filename=filename)
