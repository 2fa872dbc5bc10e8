"""From the overview's offer to a corrected card, with the real worker and its real pace."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.processes import Installation
from tests.search_services import CONTACT

TERMS = "term,domain\napple,Fruit\nviolin,Music\nZlatan,\nKylian,\nXherdan,\nErling,\nNeymar,\n"


@pytest.fixture
def installation(tmp_path, services):
    with Installation(tmp_path) as installation:
        yield installation


def test_turning_wikipedia_on_and_correcting_its_evidence(page, installation, services, tmp_path):
    (file := tmp_path / "terms.csv").write_text(TERMS)
    assert installation.run("import", file, "--thesaurus", "Names").returncode == 0
    page.goto("/t/names/settings/learning/")
    page.locator("[value=hybrid-fast]").check()
    page.get_by_role("button", name="Save").click()
    page.goto("/t/names/")
    page.get_by_role("link", name="Set up Wikipedia").click()
    page.get_by_label("Contact address").fill(CONTACT)
    page.get_by_label("Words to try on Wikipedia").press("Enter")
    expect(page.get_by_text("It works")).to_be_visible()
    assert services["wikipedia"].queries == ["Jupiter"]
    assert not violations(page)

    page.get_by_role("button", name="Turn Wikipedia on").click()
    expect(page.get_by_text("Wikipedia is on.")).to_be_visible()
    expect(page.get_by_text("Searching the web")).to_be_hidden()
    starts = [seen.at for seen in services["wikipedia"].seen]
    assert len(starts) == 8
    assert starts[-1] - starts[1] > 6 * 0.25

    page.goto("/t/names/review/?route=review")
    page.get_by_role("button", name="Strike").first.click()
    expect(page.get_by_role("button", name="Restore")).to_be_visible()
    page.keyboard.press("w")
    page.keyboard.type("a footballer")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Fact 0 about a footballer.")).to_be_visible()
