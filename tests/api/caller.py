from urllib.parse import urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from thesaurus.people.credentials import token_issue

TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:x:tree> a skos:Concept; skos:prefLabel "tree"@en .
<urn:x:oak> a skos:Concept; skos:prefLabel "oak"@en, "chêne"@fr; skos:broader <urn:x:tree> .
"""
TEXT = "We picked apples, pears, plums and cherries."


class Caller:
    """A program with a person's token. Addresses are relative to one thesaurus's."""

    def __init__(self, user, thesaurus, **token):
        headers = {"Authorization": f"Bearer {token_issue(user=user, **token)}"}
        self.client = Client(headers=headers, enforce_csrf_checks=True)
        self.base = f"/api/v1/thesauri/{thesaurus.slug}/"

    def send(self, method, address, body=None, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        options = {"content_type": "application/json"} if method != "get" else {}
        send = getattr(self.client, method)
        return send(urljoin(self.base, address), body, headers=headers, **options)

    def get(self, address, **query):
        return self.send("get", address, query)

    def post(self, address, key=None, **body):
        return self.send("post", address, body, key)

    def upload(self, address, name, text, **fields):
        file = SimpleUploadedFile(name, text.encode())
        return self.client.post(self.base + address, {"file": file, **fields})

    def listed(self, address, **query):
        """Every page's results."""
        page = self.get(address, **query).json()
        results = page["results"]
        while page["next"]:
            page = self.get(page["next"]).json()
            results += page["results"]
        return results


def error_of(response):
    """The status and the message, of a response that must have the one shape."""
    assert response["Content-Type"] == "application/json"
    [(name, error)] = response.json().items()
    assert (name, list(error)) == ("error", ["code", "message", "fields"])
    return response.status_code, error["message"]
