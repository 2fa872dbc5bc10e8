import pytest
from click.testing import CliRunner

from termsmith.cli import main
from tests.helpers import add, decide, domains_of, said, url
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add, role_of


@pytest.fixture
def owner(thesaurus):
    return person_add(name="owner", role=Role.ADMIN, thesaurus=thesaurus)


def test_a_new_role_holds_at_once(thesaurus, owner, curator, client_of):
    theirs = client_of(curator)
    client_of(owner).post(url(thesaurus, "member-role", curator.pk), {"role": Role.VIEWER})
    assert theirs.get(url(thesaurus, "review")).status_code == 403


def test_a_removed_persons_decisions_stay(thesaurus, owner, curator, client_of):
    add(thesaurus, "term,domain\noak,Trees\nash,\n")
    decide(thesaurus, "ash", "Trees", by=curator)
    theirs = client_of(curator)
    client_of(owner).post(url(thesaurus, "member-remove", curator.pk))
    assert theirs.get(url(thesaurus, "terms")).status_code == 404
    assert domains_of(thesaurus, "ash") == ["Trees"]
    assert "curator" in client_of(owner).get(url(thesaurus, "history")).text


@pytest.mark.parametrize("page", ["member-role", "member-remove"])
def test_the_last_admin_stays(thesaurus, owner, client_of, page):
    def step_down():
        return client_of(owner).post(url(thesaurus, page, owner.pk), {"role": Role.VIEWER})

    assert "last admin" in said(step_down())
    assert role_of(owner, thesaurus) == Role.ADMIN
    person_add(name="heir", role=Role.ADMIN, thesaurus=thesaurus)
    assert step_down().url == "/"
    assert role_of(owner, thesaurus) != Role.ADMIN


@pytest.mark.parametrize("page", ["member-role", "member-remove"])
def test_an_admin_reaches_nobody_outside(thesaurus, owner, admin, stranger, client_of, page):
    for user in admin, stranger:
        response = client_of(owner).post(url(thesaurus, page, user.pk), {"role": Role.VIEWER})
        assert response.status_code == 404
    assert (role_of(admin, thesaurus), role_of(stranger, thesaurus)) == (Role.ADMIN, None)
    assert "stranger" not in client_of(owner).get(url(thesaurus, "settings-people")).text


@pytest.mark.parametrize("line", ["user remove admin", "user add admin --role viewer"])
def test_the_installation_keeps_an_admin(admin, line):
    assert "last admin of the installation" in CliRunner().invoke(main, line).stderr
    assert role_of(admin, None) == Role.ADMIN


def test_the_command_removes_one_role_or_all(thesaurus, curator):
    person_add(name="curator", role=Role.VIEWER)
    CliRunner().invoke(main, "user remove curator --thesaurus Test")
    assert role_of(curator, thesaurus) == Role.VIEWER
    CliRunner().invoke(main, "user remove curator")
    assert role_of(curator, thesaurus) is None
