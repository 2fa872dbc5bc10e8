"""The one shape of every error. Every process loads this, so it imports nothing of DRF."""

import json
from collections.abc import Callable, Mapping
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase

PREFIX = "/api/"
CODES = {
    400: "invalid",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    415: "unsupported_media_type",
    422: "refused",
    429: "throttled",
    500: "server_error",
    503: "unavailable",
}
_MESSAGES = {
    400: "The address or the Host header cannot be used.",
    500: "Something went wrong on the server. Its log has the cause.",
    503: "The database did not answer, so that may not have been saved. Try again in a moment.",
}

Handler = Callable[[HttpRequest], HttpResponseBase]


def error_response(
    status: int, message: str, fields: Mapping[str, str] | None = None
) -> HttpResponse:
    error = {"code": CODES.get(status, "invalid"), "message": message, "fields": fields or {}}
    # A message may quote half of a surrogate pair, which JSON can spell and UTF-8 cannot.
    body = json.dumps({"error": error}, ensure_ascii=False).encode(errors="replace")
    return HttpResponse(body, content_type="application/json", status=status)


def one_error_shape(get_response: Handler) -> Handler:
    """Rewrites the error pages that Django makes before or after a view of the API runs."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        status, is_json = response.status_code, response.get("Content-Type") == "application/json"
        if status < 400 or is_json or not request.path_info.startswith(PREFIX):
            return response
        shaped = error_response(status, _MESSAGES.get(status, f"{HTTPStatus(status).phrase}."))
        for header, value in response.items():
            if header != "Content-Length":
                shaped.setdefault(header, value)
        return shaped

    return middleware
