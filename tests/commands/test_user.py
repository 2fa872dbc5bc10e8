from urllib.parse import urlsplit

from click.testing import CliRunner

from termsmith.cli import main
from thesaurus.people.credentials import token_find
from thesaurus.people.models import Role
from thesaurus.people.roles import person_named, role_of
from thesaurus.thesauri import thesaurus_create


def run(line):
    return CliRunner().invoke(main, line)


def test_a_person_joins_one_thesaurus_or_all(thesaurus):
    run("user add one --role curator --thesaurus test")
    run("user add all --role Viewer")
    later = thesaurus_create(name="Later")
    assert [role_of(person_named("one"), t) for t in (thesaurus, later)] == [Role.CURATOR, None]
    assert [role_of(person_named("all"), t) for t in (thesaurus, later)] == [Role.VIEWER] * 2


def test_a_link_and_a_token_are_all_that_is_printed(viewer, client):
    assert client.get(urlsplit(run("user link viewer").stdout.strip()).path).status_code == 200
    token = token_find(run("user token viewer --read-only").stdout.strip())
    assert (token.user, token.read_only) == (viewer, True)


def test_unknown_names_are_explained(thesaurus):
    assert "Nobody is called “x”" in run("user link x").stderr
    result = run("user add x --role admin --thesaurus Tset")
    assert (result.exit_code, "There are: Test." in result.stderr) == (1, True)
