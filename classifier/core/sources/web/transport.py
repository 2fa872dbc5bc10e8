"""One HTTP exchange, bounded in time and in size."""

import asyncio
import json
import ssl
import time
from contextlib import aclosing, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple

import httpx2

from classifier.core.evidence import Failure, SourceError

TIMEOUT = 10.0  # seconds, for the whole exchange
SIZE_LIMIT = 2 * 2**20  # bytes, once unpacked
LONGEST_RETRY_AFTER = 24 * 3600


class Response(NamedTuple):
    status: int
    body: Any  # None unless it is JSON
    retry_after: float


def exchange(request: httpx2.Request) -> Response:
    """Follows no redirect. No error repeats the library's text, which may quote a header."""
    try:
        # Asynchronous only for the deadline: a socket's timeout starts afresh at every byte.
        return asyncio.run(asyncio.wait_for(_exchange(request), TIMEOUT))
    except TimeoutError:
        raise SourceError(f"It did not answer within {TIMEOUT:g} seconds.") from None
    except httpx2.DecodingError:
        raise SourceError("Its reply could not be unpacked.") from None
    except (httpx2.HTTPError, OSError) as error:
        if _is_tls_failure(error):
            message = "No secure connection could be made. Check its address and certificate."
            raise SourceError(message, Failure.NEEDS_OPERATOR) from None
        raise SourceError("It could not be reached.") from None


async def _exchange(request: httpx2.Request) -> Response:
    content = bytearray()
    async with (
        httpx2.AsyncClient(verify=_tls_context(), timeout=None) as client,
        aclosing(await client.send(request, stream=True)) as response,
    ):
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > SIZE_LIMIT:
                raise SourceError(f"Its reply is larger than {SIZE_LIMIT // 2**20} MB.")
    body = None
    with suppress(ValueError, RecursionError):
        body = json.loads(content)
    return Response(response.status_code, body, _seconds(response.headers.get("Retry-After", "")))


@cache
def _tls_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _is_tls_failure(error: BaseException | None) -> bool:
    """A connection that merely dropped is none, and neither is a read that had to wait."""
    while error and type(error) not in (ssl.SSLError, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        if retry_after[:1].isdigit():
            seconds = float(retry_after)
        else:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    return min(max(seconds, 0), LONGEST_RETRY_AFTER)
