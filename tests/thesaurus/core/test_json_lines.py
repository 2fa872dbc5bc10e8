import gzip
import io

import pytest

from thesaurus.core import json_lines
from thesaurus.core.errors import InputError
from thesaurus.core.json_lines import json_lines_read, text_field

TEXT = '{"term": "café"}\r\n\r\n{"term": "tea"}'


def read(data, **options):
    return list(json_lines_read(io.BytesIO(data), "terms.jsonl", **options))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_objects_come_with_their_line_numbers(encoding, pack):
    assert read(pack(TEXT.encode(encoding))) == [(1, {"term": "café"}), (3, {"term": "tea"})]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{}\n{"term": ', "line 2: this is not valid JSON"),
        (b"[" * 100_000, "line 1: this is not valid JSON"),
        (b"{}\n\n[1]", "line 3: this is not a JSON object"),
        (TEXT.encode("cp1252"), "not UTF-8"),
        (gzip.compress(TEXT.encode())[:-9], "damaged"),
    ],
    ids=["cut", "nested", "list", "encoding", "gzip"],
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_the_limit_counts_what_the_file_unpacks_to():
    with pytest.raises(InputError, match="too large"):
        read(gzip.compress(b"{}\n" * 1000), limit=2000)


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(json_lines, "LINE_LIMIT", 100)
    with pytest.raises(InputError, match="line 2, is too large"):
        read(b"{}\n" + b"x" * 1000)


def test_the_callers_file_stays_open():
    file = io.BytesIO(b"{}")
    list(json_lines_read(file, "terms.jsonl"))
    assert not file.closed


def test_text_that_no_database_stores_is_repaired():
    [(_, row)] = read(rb'{"text": "a\ud800b\u0000c"}')
    assert text_field(row, "text", "here") == "a?b c"
