import gzip
import io
import tracemalloc
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus.core.errors import InputError
from thesaurus.core.tables.reader import table_read
from thesaurus.core.tables.writer import csv_write, xlsx_write
from thesaurus.core.unpacking import unpacked


def cells(text, name="terms.csv", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return [row.cells for row in table_read(data, name, **options).rows]


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for title, values in sheets.items():
            sheet = book.add_worksheet(title)
            for place, value in values.items():
                sheet.write(place, value)
    return file.getvalue()


def ods(rows_xml):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Terms">{rows_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_separator_encoding_and_line_end(separator, encoding, newline):
    rows = [["term", "domain"], ["Crème brûlée", "Pâtisserie"], ["007", "NA"]]
    text = newline.join(map(separator.join, rows))
    assert cells(text.encode(encoding)) == rows


@pytest.mark.parametrize(
    "terms",
    [
        ["Oak", "Politics, law and economics", "Elm"],
        ["Paris, France", "Lyon, France"],
        ["1,2-dioxane", "1,4-dioxane"],
        ['"Weird Al" Yankovic', '12" single'],
        ["term", "Salt,fine", "Salt,coarse"],
        ["Name, personal", "Oak", "Elm", "Ash"],
    ],
)
def test_a_plain_list_keeps_its_punctuation(terms):
    assert cells("\n".join(terms), "Pasted text") == [[term] for term in terms]


def test_every_row_is_kept_with_its_line():
    table = table_read(b'sep=;\nMy list\n\nterm;note\nOak;"two\nlines"\n Elm ;\n', "a.csv")
    assert table.rows == [
        (2, ["My list"]),
        (3, []),
        (4, ["term", "note"]),
        (5, ["Oak", "two\nlines"]),
        (7, [" Elm ", ""]),
    ]
    assert (table.delimiter, table.width) == (";", 2)


def test_the_separator_can_be_overruled():
    assert cells("a,b\nc,d", separator="") == [["a,b"], ["c,d"]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.text("aé=+-@'\", ;\n0"), min_size=2, max_size=2), max_size=5))
def test_what_is_written_is_read_back(rows):
    rows = [["term", "note"], *rows]
    file = io.BytesIO()
    csv_write(file, rows)
    assert cells(file.getvalue()) == rows


def test_workbook_cells_become_text():
    data = workbook(Terms={"A2": "term", "A3": 7, "A4": "007", "A5": 0.1, "A6": True})
    assert cells(data) == [[""], ["term"], ["7"], ["007"], ["0.1"], ["TRUE"]]
    file = io.BytesIO()
    xlsx_write(file, [["=SUM(A1)"]])
    assert cells(file.getvalue()) == [["=SUM(A1)"]]
    assert cells(ods(ods_row("term") + ods_row("Oak"))) == [["term"], ["Oak"]]


def test_a_cell_merged_down_belongs_to_each_row():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Oak", "Elm"])
        sheet.merge_range("B1:B2", "Trees")
    assert cells(file.getvalue()) == [["Oak", "Trees"], ["Elm", "Trees"]]


def test_the_sheet_with_a_header_is_read_and_a_rival_is_named():
    table = table_read(workbook(About={"A1": "Read me"}, Trees={"A1": "Term"}), "a.xlsx")
    assert (table.rows[0].cells, table.doubt) == (["Term"], "")
    table = table_read(workbook(Trees={"A1": "Term"}, Ferns={"A1": "Term"}), "a.xlsx")
    assert "Ferns" in table.doubt


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (bytes(range(256)), "not text"),
        (b'term,domain\nOak,Trees\n"Elm,Trees\nAsh,Trees\n', "line 3: a quotation mark"),
        (b'term,domain\n"Elm,Trees\nAsh,"Trees, tall"\n', "line 2: a quotation mark"),
        (b"PK\x03\x04 broken", "cannot be read as a spreadsheet"),
        (gzip.compress(b"term\nOak")[:-6], "damaged or incomplete"),
        (b"term,domain" + b"," * 2000, "1,000 columns"),
        (workbook(Terms={"A1": "term", "XFD1048576": "stray"}), "1,000 columns"),
        (ods(ods_row("a", rows=1_000_000, columns=900)), "cells|cannot be read"),
    ],
    ids=range(9),
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        table_read(data, "terms.csv")


def test_unpacking_stops_at_the_limit():
    assert unpacked(gzip.compress(b"Oak"), "a.txt.GZ") == (b"Oak", "a.txt")
    with pytest.raises(InputError, match="the limit is 1 MB"):
        unpacked(gzip.compress(bytes(2**20 + 1)), "a.gz", limit=2**20)


def test_a_cell_too_long_for_xlsx_is_not_cut_short():
    with pytest.raises(InputError, match="row 2 has more than 32,767"):
        xlsx_write(io.BytesIO(), [["note"], ["x" * 32_768]])


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_understates_its_size_is_refused_in_little_memory(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("content.xml", bytes(2**23))
        archive.getinfo("content.xml").file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="damaged"):
            table_read(file.getvalue(), "terms.ods")
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()
