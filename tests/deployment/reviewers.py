"""People who work through the review queue over HTTP, and try again when the server fails."""

import threading
import time
from collections import Counter
from itertools import cycle
from typing import NamedTuple

import httpx2
from selectolax.lexbor import LexborHTMLParser

SIGN_IN = """
from django.test import Client
from thesaurus.people.roles import person_add
client = Client()
client.force_login(person_add(name={name!r}, role=2))
print(client.session.session_key)
"""


class Decision(NamedTuple):
    address: str
    fields: dict
    term: int
    domain: int


def decision_read(page):
    """What accepting the card on a review page would send, or None if there is no card."""
    if not (form := LexborHTMLParser(page).css_first("form#decision")):
        return None
    inputs = reversed(form.css("input[type=hidden]"))
    fields = {field.attributes["name"]: field.attributes["value"] or "" for field in inputs}
    domain = fields.get("suggested") or form.css_first("[name=pick]").attributes["value"]
    address = form.attributes["action"]
    return Decision(address, fields | {"pick": domain}, int(address.split("/")[4]), int(domain))


class Reviewer(threading.Thread):
    def __init__(self, url, session, slug):
        super().__init__(daemon=True)
        cookies = {"termsmith_session": session}
        self.client = httpx2.Client(base_url=url, cookies=cookies, timeout=60, trust_env=False)
        routes = ("review", "out-of-topic", "accept")  # the next, when one has no cards left
        self.queues = cycle(f"/t/{slug}/review/?route={route}" for route in routes)
        self.acknowledged = {}  # by the form's token: the term, and the domain that it was given
        self.statuses = Counter()
        self.leaving = threading.Event()

    def run(self):
        with self.client:
            page = None
            while not self.leaving.wait(0.1):
                page = page or self._ask("GET", next(self.queues))
                decision = decision_read(page)
                page = decision and self._accept(decision)

    def _accept(self, decision):
        htmx = {"HX-Request": "true"}
        page = self._ask("POST", decision.address, data=decision.fields, headers=htmx)
        if "Yours was not recorded" not in page:
            self.acknowledged[decision.fields["token"]] = decision.term, decision.domain
        return page

    def _ask(self, method, address, **options):
        """The very same request until it is answered, as when someone clicks again."""
        for _ in range(600):
            try:
                response = self.client.request(method, address, **options)
            except httpx2.TransportError:
                self.statuses["unreachable"] += 1
            else:
                self.statuses[response.status_code] += 1
                if response.status_code == 200:
                    return response.text
                assert response.status_code == 503, f"{address}: {response.text[-2000:]}"
            time.sleep(0.2)
        raise AssertionError(f"{address} was never answered: {self.statuses}")
