import uuid

from concepts.core.building.senses import sense_choices
from concepts.jobs import read
from tests.concepts.library import workspace
from tests.helpers import said, url, work


def post(client, document, page, **fields):
    response = client.post(url(document.thesaurus, page, document.pk), fields)
    work(document.thesaurus)
    document.refresh_from_db()
    return response


def sense_of(client, document, word):
    shown = workspace(client, document, word=word)
    return shown.graph.vertices[shown.vertex].sense


def block_name(client, document, word):
    shown = workspace(client, document, word=word)
    return shown.graph.blocks[shown.block].name


def test_a_corrected_sense_survives_a_rebuild_until_it_is_withdrawn(client, band):
    own = sense_of(client, band, "cherry")
    other = next(choice.key for choice in sense_choices("cherry") if choice.key != own)
    post(client, band, "document-sense", lemma="cherry", sense=other)
    post(client, band, "document-configure", method="refined", depth=2)
    assert (workspace(client, band).graph.depth, sense_of(client, band, "cherry")) == (2, other)
    post(client, band, "document-sense", lemma="cherry", sense="")
    assert sense_of(client, band, "cherry") == own


def test_another_words_sense_is_refused(client, band):
    response = post(client, band, "document-sense", lemma="cherry", sense="goose%1:05:00::")
    assert "not a sense of" in said(response)
    assert band.corrections == {}


def test_a_blocks_name_survives_another_method_until_it_is_emptied(client, band):
    block = workspace(client, band, word="pear").block
    post(client, band, "document-block-name", build=band.build, block=block, name="Dessert")
    assert band.outline[block][0] == "Dessert"
    post(client, band, "document-configure", method="paper", depth=2)
    assert block_name(client, band, "pear") == "Dessert"
    block = workspace(client, band, word="pear").block
    post(client, band, "document-block-name", build=band.build, block=block, name="")
    assert block_name(client, band, "pear") != "Dessert"


def test_a_name_for_a_block_of_an_older_graph_is_refused(client, band):
    response = post(client, band, "document-block-name", build=uuid.uuid4(), block=0, name="Old")
    assert "built again" in said(response)
    assert band.namings == []


def test_a_change_made_during_a_build_is_not_lost(client, band, monkeypatch):
    build = read.graph_build

    def change_and_build(text, **options):
        monkeypatch.undo()
        address = url(band.thesaurus, "document-configure", band.pk)
        client.post(address, {"method": "refined", "depth": 4})
        return build(text, **options)

    monkeypatch.setattr(read, "graph_build", change_and_build)
    post(client, band, "document-configure", method="refined", depth=1)
    assert workspace(client, band).graph.depth == 4
