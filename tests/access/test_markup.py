"""What people type stays text, on every page and in every drawing."""

from xml.etree import ElementTree

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.access import pages
from tests.access.pages import IN_A_THESAURUS, MARKUP, addresses

INJECTED = "canary, [canary], [href^=javascript], [src^=javascript], script:not([src]), [style]"
SEARCHES = ("terms", "browse-search", "parents-search", "documents", "missing-terms")


def test_no_page_lets_markup_through(things, admin, viewer, client_of):
    everywhere = addresses(" ".join(IN_A_THESAURUS.values()), things, things["slug"])
    everywhere |= addresses(f"{pages.SIGNED_IN} {pages.INSTALLATION_ADMIN}", things)
    everywhere |= addresses(
        "reconcile-preview:slug,secret,term", things | {"secret": things["reconciling secret"]}
    )
    everywhere["invitation"] = reverse("invitation", args=[things["invitation secret"]])
    showing, client = set(), client_of(admin)
    searches = [{"q": text, "term": things["term"].pk} for text in (MARKUP, "plum")]
    for name, address in everywhere.items():
        asking = client_of(viewer) if name == "account" else client
        for query in [{}, *(searches if name in SEARCHES else [])]:
            response = asking.get(address, query, follow=True)
            policy, text = response["Content-Security-Policy"], response.getvalue().decode()
            assert "default-src" in policy and "unsafe" not in policy, name
            if "svg" in response["Content-Type"]:
                ElementTree.fromstring(text)  # which a stray < or & would break
            elif "html" not in response["Content-Type"]:
                assert response["X-Content-Type-Options"] == "nosniff", name
                continue
            assert not LexborHTMLParser(text).css(INJECTED), name
            if "canary" in text:
                showing.add(name)
    assert showing >= {"term", "review", "document", "document-graph", "reconcile-preview"}
