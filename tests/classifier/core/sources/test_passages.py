import gzip
import io
import zipfile

import pytest

from classifier.core.sources import passages
from classifier.core.sources.passages import Passage, passages_read
from thesaurus.core.errors import InputError


def read(data, name, **options):
    return list(passages_read(io.BytesIO(data), name, **options))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_json_lines_keep_titles_and_web_addresses_only():
    data = b"""{"text": "A tree", "title": "Oak", "url": "https://example.org/oak"}
        {"text": " "}
        {"text": "A bush", "url": "javascript:alert(1)"}"""
    assert read(gzip.compress(data), "plants.JSONL.gz") == [
        Passage("A tree", "Oak", "https://example.org/oak"),
        Passage("A bush"),
    ]


def test_a_zip_gives_its_documents_and_not_its_litter():
    data = zipped(
        {
            "trees/Oak.txt": "A tree",
            "trees/oak.png": b"\x89PNG",
            "__MACOSX/trees/._Oak.txt": b"\0\5",
            "empty.md": "",
            "more.jsonl.gz": gzip.compress(b'{"text": "A bush"}'),
            "Elm.pdf": b"%PDF",
        }
    )
    assert read(data, "plants.zip") == [Passage("A tree", "Oak"), Passage("A bush")]
    with_reader = read(data, "plants.zip", read_document=lambda data, name: f"Read {name}")
    assert with_reader[-1] == Passage("Read Elm.pdf", "Elm")


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"a,b", "plants.csv", "cannot be a corpus"),
        (b"", "plants.txt", "holds no text"),
        (b"not a zip", "plants.zip", "damaged"),
        (b'{"body": "A tree"}', "plants.jsonl", "line 1: expected text in a field named “text”"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(data, name, message):
    with pytest.raises(InputError, match=message):
        read(data, name)


@pytest.mark.parametrize(
    "files", [{"a.txt": b"oak " * 1000}, {"a.txt.gz": gzip.compress(b"oak " * 1000)}]
)
def test_the_limit_counts_what_an_archive_unpacks_to(monkeypatch, files):
    monkeypatch.setattr(passages, "CORPUS_SIZE_LIMIT", 2000)
    with pytest.raises(InputError, match="too large"):
        read(zipped(files), "plants.zip")
