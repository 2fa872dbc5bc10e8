"""A document, from its upload to a new term in the queue."""

import re

from playwright.sync_api import expect

TEXT = b"""The bishop, the priest and the deacon met the clergy in the abbey church.

Outside, a comet passed the planets and the moon, and an astronomer watched the stars."""


def test_upload_pick_a_block_and_send_a_term(page):
    page.get_by_role("button", name="Try the demo").click()
    page.get_by_role("link", name="Documents").click()
    page.get_by_role("link", name="Add documents").click()
    file = {"name": "night.txt", "mimeType": "text/plain", "buffer": TEXT}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Add", exact=True).click()

    # A block lights up its words and its panel.
    page.locator(".block-chip", has_text="Astronomy").click()
    expect(page.locator("#text .chosen", has_text="comet")).to_be_visible()
    expect(page.locator("#text .chosen", has_text="priest")).to_have_count(0)
    expect(page.locator(".block-panel.lit")).to_contain_text("planet")
    expect(page.locator("#inspector")).to_contain_text(re.compile(r"Leans to\s+Astronomy"))

    # A word lights up its vertex, by keyboard alone.
    page.locator("#text").focus()
    for key in "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(page.locator(".node.chosen text")).to_have_text("priest")
    expect(page.locator("#inspector h2")).to_have_text("priest")
    page.keyboard.press("Escape")
    expect(page.locator(".chosen, .inspector")).to_have_count(0)

    width = page.locator("#drawing").bounding_box()["width"]
    page.keyboard.press("+")
    assert page.locator("#drawing").bounding_box()["width"] > width

    # A vertex lights up its word, and a name outlasts a rebuild.
    page.locator("#drawing").get_by_role("button", name="comet", exact=True).click()
    expect(page.locator("#text .chosen")).to_have_text("comet")
    page.locator("#inspector .link").click()
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Name of the theme").fill("The night sky")
    page.keyboard.press("Enter")
    expect(page.locator("#inspector h2")).to_have_text("The night sky")
    build = page.locator("#workspace").get_attribute("data-build")
    page.get_by_label("Depth").select_option("4")
    page.get_by_role("button", name="Rebuild").click()
    expect(page.locator("#workspace")).not_to_have_attribute("data-build", build)

    page.locator(".block-chip", has_text="The night sky").click()
    page.get_by_role("checkbox", name="astronomer").check()
    page.get_by_role("button", name="Send to be categorized").click()
    expect(page.locator("#text .known-term", has_text="astronomer")).to_be_visible()
    page.get_by_role("link", name="Intakes").click()
    page.get_by_role("link", name="From night.txt").click()
    expect(page.locator(".job")).to_have_count(0)
    page.get_by_role("link", name="astronomer").click()
    expect(page.locator("main")).to_contain_text("watched the stars")
    expect(page.locator(".choice.suggested").first).to_contain_text("Astronomy")
