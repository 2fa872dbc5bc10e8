from playwright.sync_api import expect

SET_UP = """
from tests.helpers import add
from thesaurus.thesauri import thesaurus_create
from classifier.setup import setup_change
thesaurus = thesaurus_create(name="Test")
setup_change(thesaurus=thesaurus, changes={"method": "hybrid-fast"})
add(thesaurus, "term,domain\\napple,Fruit\\n")
"""


def test_an_invited_colleague_gives_a_second_opinion(page, browser, installation):
    installation.manage(SET_UP)
    page.goto("/t/test/settings/people/")
    page.get_by_role("button", name="Make an invitation link").click()
    other = browser.new_page(base_url=installation.url)
    other.goto(page.get_by_label("Invitation link").input_value())
    other.get_by_label("Username").fill("colleague")
    other.get_by_label("Password").fill("a long enough password")
    other.keyboard.press("Enter")
    other.wait_for_url("/t/test/")

    page.goto("/t/test/review/?term=1")
    page.keyboard.press("c")
    page.keyboard.type("Or the company?")
    page.get_by_role("button", name="Ask someone else").click()
    expect(page.get_by_text("goes to someone else")).to_be_visible()

    other.goto("/t/test/review/")
    expect(other.locator("#card q")).to_have_text("Or the company?")
    other.keyboard.press("k")
    expect(other.locator("#recent")).to_contain_text("apple")
    other.close()
    page.goto("/t/test/")
    expect(page.locator("#flags")).to_contain_text("colleague has decided")
