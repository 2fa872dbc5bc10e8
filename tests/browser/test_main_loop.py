"""The whole loop on the demo, by keyboard."""

import csv
from collections import Counter

from playwright.sync_api import expect


def press(page, *keys):
    """Press keys that end a card, and wait for the next one. Returns the term that it showed."""
    term = page.locator("#card h2").inner_text()
    token = page.locator("#decision [name=token]")
    before = token.input_value()
    for key in keys:
        page.keyboard.press(key) if key[0].isupper() else page.keyboard.type(key)
    expect(token).not_to_have_value(before)
    return term


def export(page):
    page.get_by_role("link", name="Export", exact=True).first.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Demo terms as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return {row["term"]: row for row in csv.DictReader(file) if row["term"]}


def test_review_learn_and_export(page):
    page.get_by_role("button", name="Try the demo").click()
    expect(page.locator("#start-review")).to_be_visible()
    expect(page.locator(".job")).to_have_count(0)
    before = export(page)

    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator("#progress")).to_contain_text("Learnt from 80 examples")
    picked = press(page, "/", "sail", "Enter")
    several = press(page, "m", "musi", "Enter", "weath", "Enter", "Control+Enter")
    rejected = press(page, "r", "not a term", "Enter")
    unplaced = press(page, "n")
    skip = page.get_by_role("button", name="Skip")
    skip.focus()
    skipped = press(page, "Enter")
    expect(skip).to_be_focused()
    undone = press(page, "x")
    press(page, "u")
    assert press(page, "2") == undone
    accepted = [press(page, "a") for _ in range(10)]
    expect(page.locator("#progress")).to_contain_text("Learnt from 94 examples")
    expect(page.locator("#progress")).to_contain_text("Spot checks: 1 of 1 right")

    after = export(page)
    assert list(after) == list(before)
    assert after[picked]["termsmith_domain"] == "Sailing"
    assert {"Music", "Weather"} & set(after[several]["termsmith_domain"].split(" | "))
    assert (after[rejected]["state"], after[rejected]["reason"]) == ("rejected", "not a term")
    assert after[unplaced]["state"] == "no domain"
    assert after[skipped]["assigned_by"] != "person"
    assert {after[term]["assigned_by"] for term in [undone, *accepted]} == {"person"}
    undecided = [term for term, row in after.items() if row["assigned_by"] != "person"]
    assert any(after[term]["confidence"] != before[term]["confidence"] for term in undecided)

    page.get_by_role("link", name="Overview").click()
    page.get_by_role("button", name="Approve all").click()
    states = Counter(row["state"] for row in export(page).values())
    assert states["approved"] > 100


def test_paste_correct_the_columns_and_change_many_terms(page):
    page.get_by_role("link", name="Start your own thesaurus").click()
    page.get_by_label("Name").fill("Garden")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Add terms").click()
    page.get_by_label("Or paste terms").fill("term\tbed\noak\tTrees\nash\t\nelm\t\nrose\tFlowers")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Read column 2 as").select_option("domain")
    expect(page.get_by_text("2 new domains")).to_be_visible()
    page.get_by_role("button", name="Add the terms").click()
    expect(page.get_by_role("link", name="Added 4")).to_be_visible()

    page.get_by_role("link", name="Terms", exact=True).click()
    page.get_by_label("Select ash").check()
    page.get_by_label("Select elm").check()
    page.get_by_role("button", name="Set domains…").click()
    page.get_by_role("checkbox", name="Trees").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".toast")).to_contain_text("2 terms: Trees")
    page.keyboard.type("/EL")
    expect(page.locator("tbody tr")).to_have_text(
        ["elm Trees Assigned by a person"], use_inner_text=True
    )
