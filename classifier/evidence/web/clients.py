"""A web source's client, with its cache and its gate in the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from classifier.core.evidence import snippets_restore
from classifier.core.sources.web.client import Client, Patience, Reply
from classifier.models import Gate, StoredReply, WebSetup

PATIENCE = Patience(failures=10, longest_back_off=300)  # outlasts a restart, or a short suspension


def client_open(web: WebSetup) -> Client:
    """Raises InputError if its setting is missing or cannot be right."""
    service = web.entry.service(web.thesaurus.language, web.setting)
    gate = partial(_gate, web.source)
    return Client(service, _Replies(web), gate, PATIENCE, web.failures, web.paused)


class _Replies:
    def __init__(self, web: WebSetup) -> None:
        self._web = web

    def get(self, key: str) -> Reply | None:
        stored = self._web.replies.filter(key=key).first()
        return Reply(stored.limit, snippets_restore(stored.found)) if stored else None

    def put(self, key: str, reply: Reply) -> None:
        found = [snippet.row for snippet in reply.snippets]
        StoredReply.objects.bulk_create(
            [StoredReply(web=self._web, key=key, limit=reply.limit, found=found)],
            update_conflicts=True,
            unique_fields=["web", "key"],
            update_fields=["limit", "found"],
        )


@contextmanager
def _gate(source: str) -> Iterator[Gate]:
    with transaction.atomic():
        gate, _ = Gate.objects.select_for_update().get_or_create(source=source)
        yield gate
        gate.save()
