from tests.processes import Installation
from tests.thesaurus.core.rdf import HEAD, NESTED, triples


def test_skos_goes_in_and_out_and_a_list_is_an_intake(tmp_path):
    termsmith = Installation(tmp_path)
    files = {"none.ttl": HEAD + ":a :b :c .", "birds.ttl": HEAD + NESTED, "list.txt": "Wren"}
    results = []
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        thesaurus = "Nothing" if name == "none.ttl" else "Birds"
        results.append(termsmith.run("import", tmp_path / name, "--thesaurus", thesaurus))
    refused, imported, added = results
    assert refused.returncode == 1
    assert "holds no SKOS concepts" in refused.stderr
    assert "5 terms and 2 domains" in imported.stdout
    assert "collections-2 (1)" in imported.stderr
    assert "1 added" in added.stdout

    exported = termsmith.run("export", "Birds", "--format", "ttl")
    assert triples(exported.stdout) == triples(HEAD + NESTED)
    assert "Left out" in exported.stderr
    assert "There are: Birds." in termsmith.run("export", "Nothing").stderr
