"""Browsing, editing and mending an imported thesaurus, mostly by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.editing.helpers import PREFIXES, ZOO

GADGETS = "".join(
    f':g{number} a s:Concept ; s:prefLabel "Gadget {number:03}" ; s:broader :machines .\n'
    for number in range(120)
)


@pytest.fixture
def page(page, installation, tmp_path):
    (file := tmp_path / "zoo.ttl").write_text(PREFIXES + ZOO + GADGETS, encoding="utf-8")
    assert installation.run("import", file, "--thesaurus", "Zoo").returncode == 0
    page.goto("/t/zoo/browse/")
    return page


def item(page, name):
    return page.get_by_role("treeitem", name=name, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(page, box, text):
    """Enter comes before the hits do, and must wait for them."""
    page.get_by_role("combobox", name=box).fill(text)
    press(page, "Enter")


def test_browse_edit_undo_and_mend(page, installation):
    title = page.get_by_role("heading", level=1)
    press(page, "/", "ArrowDown", "End", "ArrowRight")
    item(page, "Show more terms…").click()
    expect(item(page, "Gadget 100")).to_be_focused()
    press(page, "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowRight")
    expect(item(page, "Birds")).to_be_visible()
    press(page, "ArrowRight", "ArrowDown", "Enter")
    expect(title).to_have_text("Fowl")
    expect(item(page, "Fowl")).to_have_attribute("aria-selected", "true")
    expect(item(page, "Fowl")).to_be_focused()
    expect(page).to_have_title("Fowl · Zoo · Termsmith")

    choose(page, "Search all labels", "echassier")
    expect(title).to_have_text("Waders")
    page.go_back()
    expect(title).to_have_text("Fowl")
    page.go_forward()
    expect(item(page, "Heron")).to_be_visible()
    page.wait_for_load_state()

    press(page, "e")
    page.wait_for_url("**/edit/")
    page.get_by_role("button", name="Add a label").click()
    page.keyboard.type("Shorebirds")
    choose(page, "Add a broader term", "heron")
    expect(page.get_by_role("button", name="Remove Heron")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Waders › Heron › Waders")
    assert not violations(page)
    page.get_by_role("button", name="Remove Heron").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".names")).to_contain_text("Shorebirds")

    page.get_by_role("link", name="Merge…").click()
    page.wait_for_url("**/merge/")
    choose(page, "Find the term to keep", "poultry")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".names")).to_contain_text("Shorebirds")
    expect(title).to_have_text("Fowl")
    page.locator("#toasts").get_by_role("button", name="Undo").click()
    expect(page.locator(".names")).not_to_contain_text("Shorebirds")

    page.goto("/t/zoo/quality/health/")
    page.get_by_role("link", name="Add the label").click()
    expect(page.locator("[autofocus]")).to_be_focused()
    page.keyboard.type("Egret\n")
    expect(page.locator(".is-sound")).to_have_count(6)

    exported = installation.run("export", "Zoo", "--format", "nt").stdout
    assert '"Egret"@en' in exported and exported.count('"Shorebirds"@en') == 1


def test_a_link_that_is_typed_but_not_picked_keeps_the_form_open(page):
    choose(page, "Search all labels", "heron")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.wait_for_url("**/edit/")
    box = page.get_by_role("combobox", name="Add a related term")
    box.fill("hoist")
    box.blur()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Pick a match")
    expect(box).to_be_focused()
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".properties")).to_contain_text("Hoist")
