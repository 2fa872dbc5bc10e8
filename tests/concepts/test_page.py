import json
from xml.etree import ElementTree

import pytest

from tests.concepts.library import BAND, CONCERT, ORCHARD, upload, workspace
from tests.helpers import decide, term, url
from thesaurus.editing.retiring import terms_merge
from thesaurus.models import Term


def marked_terms(client, document):
    return [
        run.text for runs in workspace(client, document).paragraphs() for run in runs if run.term
    ]


def select(client, document, **query):
    address = url(document.thesaurus, "document-select", document.pk)
    return client.get(address, {"build": document.build, **query})


def test_the_text_is_whole_with_its_words_tinted_and_its_terms_marked(client, band):
    [runs] = workspace(client, band).paragraphs()
    assert "".join(run.text for run in runs) == BAND
    tints = {run.text: run.tint for run in runs}
    assert tints["violin"] == tints["cello"] != tints["pear"]
    assert marked_terms(client, band) == ["violin", "cello", "flute", "apple", "pear", "cherry"]


def test_a_rejected_term_is_no_longer_marked(client, band):
    decide(band.thesaurus, "cello", state=Term.State.REJECTED)
    assert "cello" not in marked_terms(client, band)


def test_a_block_leans_to_the_domain_of_its_terms(client, band):
    for word, domain in ("violin", "Music"), ("banana", "Fruit"):
        shown = workspace(client, band, word=word)
        assert [own.domain.name for own in shown.listed_blocks[shown.block].leanings] == [domain]


def test_a_vertex_shows_its_definition_its_path_and_its_term(client, band):
    shown = workspace(client, band)
    head = shown.graph.blocks[workspace(client, band, word="pear").block].head
    word = "apple" if shown.graph.vertices[head].label == "pear" else "pear"
    response = select(client, band, vertex=workspace(client, band, word=word).vertex)
    inspector = response.context["inspector"]
    assert "fruit" in inspector.vertex.definition
    assert inspector.steps[-1].number == head
    assert inspector.term.key == term(band.thesaurus, word).pk


def test_a_long_text_comes_a_part_at_a_time_and_turns_to_the_choice(client, thesaurus):
    text = "\n\n".join([ORCHARD] * 400 + [CONCERT])
    book = upload(client, thesaurus, {"book.txt": text})["book.txt"]
    shown = workspace(client, book)
    parts = [workspace(client, book, part=part).paragraphs() for part in range(shown.part_count)]
    assert len(parts) > 3
    assert "".join(run.text for part in parts for runs in part for run in runs) == text
    violin = workspace(client, book, word="violin").vertex
    assert f'data-part="{len(parts) - 1}"' in select(client, book, vertex=violin, shown_part=0).text


@pytest.mark.parametrize("number", ["-1", "999999999999999999999", "x"])
def test_a_number_that_fits_nothing_chooses_nothing(client, band, number):
    response = select(client, band, **dict.fromkeys(["block", "vertex", "term", "part"], number))
    assert "data-chosen-block" not in response.text


def test_a_choice_in_an_older_graph_reloads_the_page(client, band):
    assert select(client, band, build="older", block=0)["HX-Refresh"]


def test_the_text_and_names_stay_text(client, thesaurus):
    text = "<script>alert(1)</script> " + CONCERT
    document = upload(client, thesaurus, {"<b>.txt": text})["<b>.txt"]
    page = client.get(document.get_absolute_url()).text
    assert "<script>alert" not in page
    assert "<b>.txt" not in page


def test_the_downloads_hold_the_graph(client, band):
    def download(format):
        return client.get(url(band.thesaurus, "document-graph", band.pk, format)).getvalue()

    assert "violin" in ElementTree.fromstring(download("svg")).itertext()
    assert "violin" in ElementTree.fromstring(download("graphml")).itertext()
    assert "violin" in [node["label"] for node in json.loads(download("json"))["nodes"]]


@pytest.mark.parametrize("page", ["documents", "document-themes", "missing-terms"])
def test_more_documents_take_no_more_queries(client, band, page, django_assert_max_num_queries):
    texts = {f"{number}.txt": f"{CONCERT} {number}" for number in range(20)}
    upload(client, band.thesaurus, texts)
    with django_assert_max_num_queries(18):
        assert client.get(url(band.thesaurus, page)).status_code == 200


def test_a_merged_terms_label_is_marked_as_the_term_that_took_it_over(client, band):
    thesaurus = band.thesaurus
    terms_merge(duplicate=term(thesaurus, "violin"), into=term(thesaurus, "piano"), by=None)
    assert "violin" in marked_terms(client, band)
