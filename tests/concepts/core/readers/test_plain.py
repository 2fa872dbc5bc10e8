import pytest

from concepts.core.readers import document_read

PROSE = "The oak is a tree of the northern forests, where it may stand for many centuries. " * 6
CITATIONS = "Smith, J. (1999). Oaks. Oxford Press.\nLee, K. and Roy, P. Elms,\npp. 3-9, 2004.\n"


def read(text):
    result = document_read(text.encode(), "text.txt").text
    assert len(result) == len(text)
    return result


def test_ordinary_text_is_untouched():
    text = "  Café life\r\n\r\n1\r\n2\r\n3\r\nPre-\r\nand post-war - a tale.\r\n"
    assert read(text) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the govern-\r\n  ment, then", "the government, then"),
        ("an oak-\nlined road", "an oak-lined road"),
        ("to re-\ncover and re-cover", "to re-cover and re-cover"),
        ("its phospho-\nrylation rate", "its phosphorylation rate"),
    ],
)
def test_a_broken_word_is_made_whole_and_the_next_keeps_its_offset(text, words):
    result = read(text)
    assert result.split() == words.split()
    assert result[-4:] == text[-4:]


@pytest.mark.parametrize("page_end", ["{}\n\f", "Page {} of 3\n", "- {} -\n"])
def test_running_headers_and_page_numbers_are_blanked(page_end):
    text = "".join(f"Forest Notes\n{PROSE}\n{page_end.format(number)}" for number in (1, 2, 3))
    assert read(text).split() == PROSE.split() * 3


@pytest.mark.parametrize("after", ["", "Appendix A\nAcorns.", PROSE])
def test_a_reference_list_is_blanked_and_what_follows_is_kept(after):
    text = f"{PROSE}\n\n7. REFERENCES\n{CITATIONS}\n{after}"
    assert read(text).split() == f"{PROSE} {after}".split()


def test_a_heading_without_citations_is_no_reference_list():
    text = f"References\nAsk a former employer for one.\n{PROSE}"
    assert read(text) == text
