from django.contrib.staticfiles import finders
from selectolax.lexbor import LexborHTMLParser


def test_it_needs_only_our_own_files_under_the_strict_policy(client):
    response = client.get("/api/docs/")
    page = LexborHTMLParser(response.text)
    assert "unsafe" not in response["Content-Security-Policy"]
    assert not page.css("script:not([src]), style, [style]")
    files = [node.attrs.get("src") or node.attrs["href"] for node in page.css("script, link")]
    assert files and all(finders.find(file.removeprefix("/static/")) for file in files)
