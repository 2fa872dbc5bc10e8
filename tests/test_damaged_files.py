"""Whatever has happened to a file, it is either read or refused with an InputError."""

import io
import random
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter

from classifier.core.sources.passages import passages_read
from concepts.core.readers import document_read
from termsmith.backups.restore import backup_restore
from tests.thesaurus.core.rdf import HEAD, NESTED
from thesaurus.core.errors import InputError
from thesaurus.core.reading import thesaurus_read
from thesaurus.core.tables.reader import table_read
from thesaurus.core.tables.writer import xlsx_write

WORD_BODY = '<?xml version="1.0" encoding="UTF-8"?><body><p><t>The oak</t></p></body>'


def packed(name, text, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), text, compression)
    return file.getvalue()


def workbook():
    xlsx_write(file := io.BytesIO(), [["term", "domain"], ["Oak", "Trees"]])
    return file.getvalue()


def as_thesaurus(data, name):
    return thesaurus_read(data, name, namespace="urn:test:").vocabulary.terms


def as_corpus(data, name):
    return list(passages_read(io.BytesIO(data), name))


FILES = {
    "t.csv": (as_thesaurus, b'id,term,parent\n1,Tree,\n2,"Oak, red",1\n'),
    "t.ttl": (as_thesaurus, (HEAD + NESTED).encode()),
    "t.xlsx": (as_thesaurus, workbook()),
    "t.docx": (document_read, packed("word/document.xml", WORD_BODY)),
    "t.zip": (as_corpus, packed("chêne.jsonl", '{"text": "The oak"}', zipfile.ZIP_BZIP2)),
}


@pytest.mark.parametrize("name", FILES)
def test_no_damage_gives_a_traceback(name):
    read, whole = FILES[name]
    assert read(whole, name)
    chance = random.Random(0)
    for _ in range(100):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(InputError):
            read(bytes(data), name)


def test_a_broken_iri_of_a_datatype_is_mended_like_any_other():
    turtle = f'{HEAD}{NESTED} :owl :weight "1"^^<http://example.org/a\nb> .'
    reading = thesaurus_read(turtle.encode(), "t.ttl", namespace="urn:test:")
    assert b"^^<http://example.org/a%0Ab>" in reading.document.ntriples


def ods(rows=1, columns=1, spaces=1):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"""<table:table table:name="Terms">
            <table:table-row table:number-rows-repeated="{rows}"><table:table-cell
                office:value-type="string" table:number-columns-repeated="{columns}"
                ><text:p>Red<text:s text:c="{spaces}"/>oak</text:p></table:table-cell
                ><table:table-cell table:number-columns-repeated="16000"/></table:table-row>
            <table:table-row table:number-rows-repeated="1048000"><table:table-cell
                table:number-columns-repeated="16384"/></table:table-row></table:table>""",
        )
    return file.getvalue()


def test_a_small_workbook_cannot_fill_the_memory():
    assert table_read(ods(), "t.ods").rows == [(1, ["Red oak"])]
    with xlsxwriter.Workbook(file := io.BytesIO(), {"strings_to_urls": False}) as book:
        book.add_worksheet().write_column(0, 0, ["é" * 32_000] * 9_000)
    for data in ods(rows=10**6, columns=40), ods(columns=1001), ods(spaces=10**9), file.getvalue():
        with pytest.raises(InputError, match="limit"):
            table_read(data, "t")


def test_tags_left_open_cost_no_more_than_closed_ones():
    page = "".join(f'<p><font id="{number}">oak' for number in range(5000))
    assert document_read(page.encode(), "t.html").text.split() == ["oak"] * 5000
    with pytest.raises(InputError, match="too deep"):
        document_read(b"<dl><dd>" * 10_001, "t.html")


def test_a_backup_with_a_garbled_manifest_is_refused(db, tmp_path):
    manifest = '{"termsmith_backup": 1, "made_at": "", "migrations": [[[], []]]}'
    (tmp_path / "backup.zip").write_bytes(packed("manifest.json", manifest))
    with pytest.raises(InputError, match="is damaged"):
        backup_restore(tmp_path / "backup.zip")
