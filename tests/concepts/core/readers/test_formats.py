import gzip

import pytest

from concepts.core.readers import CHARACTER_LIMIT, document_read, word
from tests.concepts.core.readers.files import docx, locked_pdf, pdf
from thesaurus.core.errors import InputError


def test_a_web_page_gives_its_content_alone():
    page = """<title>Site</title><nav>Home</nav><script>var x</script>
        <main><h1>Oaks</h1><p>An <b>o</b>ak<br>bears acorns &amp; leaves.</p>
        <table><tr><td>Bark<td>Root</table></main><footer>Contact</footer>"""
    text = document_read(page.encode(), "oak.HTML").text
    assert text == "Oaks\n\nAn oak bears acorns & leaves.\n\nBark\n\nRoot"


def test_markdown_loses_its_markup_and_code():
    source = (
        "---\ntitle: x\n---\n# Oaks\n\nAn [oak](https://example.org) is *tall*.\n\n```\nls\n```"
    )
    assert document_read(source.encode(), "oak.md").text == "Oaks\n\nAn oak is tall."


def test_a_word_file_is_read_as_it_stands_after_its_changes():
    data = docx(
        '<p><pPr><pStyle val="TOC1"/></pPr><r><t>Oaks 1</t></r></p>'
        "<p><r><t>An o</t></r><ins><r><t>ak</t><tab/><t>grows.</t></r></ins>"
        "<del><r><delText>Gone</delText></r></del><moveFrom><r><t>Moved</t></r></moveFrom></p>"
        "<tbl><tr><tc><p><r><t>Bark</t></r></p></tc></tr></tbl>"
    )
    assert document_read(data, "oak.docx").text == "An oak grows.\n\nBark"


def test_a_pdf_loses_its_margins_and_keeps_its_sentences_whole():
    bodies = [
        ["The bishops and abbots quarrelled with the govern-", "ment over land and over the re-"],
        ["form of the clergy, as they had done before.", "It ended badly."],
        ["References", "[1] Smith, J. (1999). Bishops. Oxford Press."],
    ]
    pages = [["Annals of History", *body, str(n)] for n, body in enumerate(bodies, start=1)]
    assert document_read(pdf(pages), "annals.pdf") == (
        "The bishops and abbots quarrelled with the government over land and over the reform "
        "of the clergy, as they had done before. It ended badly.",
        (),
    )


def test_a_partly_scanned_pdf_gets_a_warning():
    [warning] = document_read(pdf([["An oak."], [], []]), "oak.pdf").warnings
    assert "2 of 3 pages" in warning


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("Le chêne est un arbre qui pousse dans les forêts de toute la France.", True),
        ("橡树是一种生长在北半球森林里的高大乔木，它的果实叫做橡子。", True),
        ("The phosphorylation of Akt by mTORC2 is reversed by PHLPP.", False),
        ("club diamond suit tuxedo spade heart", False),
    ],
)
def test_a_text_that_is_not_english_gets_a_warning(text, warned):
    assert bool(document_read(text.encode(), "text.txt").warnings) == warned


REFUSED = {
    "scan.pdf": (pdf([[], []]), "has no text, only pictures"),
    "locked.pdf": (locked_pdf(), "is locked"),
    "broken.pdf": (b"%PDF-1.4 and no more", "is damaged"),
    "broken.docx": (docx("<p>"), "is damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1", "is locked"),
    "slides.pptx": (b"PK", "cannot be read"),
    "empty.txt": (b" \n", "is empty"),
    "shell.html": (b"<script>app()</script>", "has no text"),
    "deep.html": (b"<div>" * 20_000, "nests its tags too deep"),
    "long.txt.gz": (gzip.compress(b"oak " * CHARACTER_LIMIT), "is too long"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_named_with_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name} {cause}"):
        document_read(data, name)


def test_a_word_files_limit_counts_what_it_unpacks_to(monkeypatch):
    monkeypatch.setattr(word, "FILE_SIZE_LIMIT", 10_000)
    with pytest.raises(InputError, match="too large"):
        document_read(docx("<p/>" * 10_000), "bomb.docx")
