"""A SKOS file goes in, is edited and reviewed, and comes out with only those changes."""

from playwright.sync_api import expect

from tests.thesaurus.core.rdf import HEAD, concepts, triples

KITCHEN = (
    HEAD
    + concepts("apple pear cherry hammer chisel pliers plum")
    + """
    :fruit a skos:Collection; skos:prefLabel "Fruit"@en; skos:member :apple, :pear, :cherry .
    :tools a skos:Collection; skos:prefLabel "Tools"@en; skos:member :hammer, :chisel, :pliers .
    :pear :shelf "01"^^xsd:integer .
    """
)


def upload(page, name, text):
    page.get_by_label("File").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Preview").click()


def test_import_edit_review_and_export(page):
    page.get_by_role("link", name="Import a thesaurus").click()
    upload(page, "kitchen.ttl", KITCHEN)
    expect(page.get_by_role("radio", name="Collections: 2 domains")).to_be_checked()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="Open the thesaurus").click()

    page.locator("#start-review").click()
    expect(page.locator("#card h2")).to_have_text("Plum")
    page.keyboard.press("a")
    expect(page.locator("#decision")).to_have_count(0)

    page.get_by_role("link", name="Terms", exact=True).click()
    page.get_by_role("link", name="Pear", exact=True).click()
    page.get_by_role("link", name="Edit").click()
    page.locator("input[value=Pear]:visible").fill("Pears")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pears")

    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Turtle").click()
    before, after = triples(KITCHEN), triples(download.value.path().read_bytes())
    assert before - after == {'pear prefLabel "Pear"@en'}
    assert after - before == {'pear prefLabel "Pears"@en', "fruit member plum"}


def test_correct_the_columns_of_a_spreadsheet(page):
    page.get_by_role("link", name="Import a thesaurus").click()
    upload(page, "plants.csv", "Oak,Trees\nElm,Trees")
    page.get_by_label("Read column 2 as").select_option("broader")
    expect(page.get_by_role("radio", name="Top concepts: 1 domain")).to_be_checked()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="Open the thesaurus").click()
    expect(page.get_by_role("heading", name="3 terms")).to_be_visible()
