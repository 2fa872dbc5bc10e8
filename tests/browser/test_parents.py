"""Placing new terms in an imported thesaurus, by keyboard."""

from playwright.sync_api import expect

from tests.editing.helpers import PREFIXES, ZOO

NEW = "term,domain\nSea birds,Animals\nChain hoist,Machines\nMyths,Animals\n"


def test_take_search_skip_and_undo(page, installation, tmp_path):
    (file := tmp_path / "zoo.ttl").write_text(PREFIXES + ZOO, encoding="utf-8")
    assert installation.run("import", file, "--thesaurus", "Zoo").returncode == 0
    page.goto("/t/zoo/intakes/new/")
    page.locator("textarea").fill(NEW)
    page.locator("main button.primary").click()
    page.get_by_role("button", name="Add the terms").click()
    page.goto("/t/zoo/")
    page.get_by_role("link", name="Place them").click()

    def press(key, then):
        page.keyboard.press(key)
        expect(page.locator("#card h2")).to_have_text(then)
        expect(page.locator(".htmx-settling")).to_have_count(0)

    expect(page.locator(".offer-label").first).to_have_text("Birds")
    press("1", then="Chain hoist")
    expect(page.locator("#recent")).to_contain_text("under Birds")
    press("u", then="Sea birds")
    press("s", then="Chain hoist")

    page.keyboard.press("/")
    page.keyboard.type("palan")
    press("Enter", then="Myths")
    expect(page.locator("#recent")).to_contain_text("under Hoist")
    press("t", then="Sea birds")
    press("1", then="All placed")
