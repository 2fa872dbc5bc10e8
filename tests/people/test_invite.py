import pytest
from django.test import Client
from django.utils import timezone

from tests.helpers import url
from thesaurus.people.models import Invitation, Role, SignInLink
from thesaurus.people.roles import person_add, person_find, person_named, role_of, role_set

NEWCOMER = {"name": "newcomer", "password": "a long enough password"}


@pytest.fixture
def owner(thesaurus):
    return person_add(name="owner", role=Role.ADMIN, thesaurus=thesaurus)


@pytest.fixture
def invite(thesaurus, owner, client_of):
    def link(role=Role.CURATOR, note=""):
        page = url(thesaurus, "settings-people")
        return client_of(owner).post(page, {"role": role, "note": note}).context["secret"]

    return link


def test_a_link_lets_one_person_into_one_thesaurus(thesaurus, invite, client):
    link = invite()
    assert client.get(link).status_code == 200
    assert client.post(link, NEWCOMER).url == thesaurus.get_absolute_url()
    user = person_named("newcomer")
    assert (role_of(user, thesaurus), role_of(user, None)) == (Role.CURATOR, None)
    assert client.get(url(thesaurus, "terms")).status_code == 200
    assert Client().post(link, NEWCOMER | {"name": "second"}).status_code == 404


def test_a_link_names_the_public_address(invite, settings):
    settings.PUBLIC_URL = "https://terms.example.org"
    assert invite().startswith("https://terms.example.org/join/")


def test_a_link_is_shown_once_and_not_stored(thesaurus, owner, invite, client_of):
    secret = invite().split("/")[-2]
    assert secret not in client_of(owner).get(url(thesaurus, "settings-people")).text
    assert secret not in str(list(Invitation.objects.values()))


@pytest.mark.parametrize("name", ["admin", "ADMIN", "ａｄｍｉｎ", "ÉDITOR"])
def test_it_opens_no_existing_account_even_one_without_a_password(admin, invite, client, name):
    editor = person_add(name="éditor", role=Role.ADMIN)
    link = invite(note=name)
    assert "is taken" in client.post(link, NEWCOMER | {"name": name}).text
    for user in admin, editor:
        user.refresh_from_db()
        assert not user.has_usable_password()
    assert not SignInLink.objects.exists()
    assert client.get(link.replace("/join/", "/welcome/")).status_code == 404
    assert client.post(link, NEWCOMER).status_code == 302


def test_someone_signed_in_joins_as_they_are(thesaurus, stranger, invite, client_of):
    link, before = invite(Role.VIEWER), stranger.password
    client_of(stranger).get(link)
    assert role_of(stranger, thesaurus) is None
    client_of(stranger).post(link, NEWCOMER)
    stranger.refresh_from_db()
    assert (role_of(stranger, thesaurus), stranger.password) == (Role.VIEWER, before)
    assert person_find("newcomer") is None


def test_trying_ones_own_link_neither_demotes_nor_spends(thesaurus, owner, invite, client_of):
    client_of(owner).post(invite(Role.VIEWER))
    assert (role_of(owner, thesaurus), Invitation.objects.count()) == (Role.ADMIN, 1)


def test_a_link_can_be_withdrawn_and_expires(thesaurus, owner, invite, client, client_of):
    first = invite()
    client_of(owner).post(url(thesaurus, "invitation-withdraw", Invitation.objects.get().pk))
    assert client.get(first).status_code == 404
    second = invite()
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(second).status_code == 404


@pytest.mark.parametrize("role", [Role.CURATOR, None])
def test_a_former_admins_links_die(thesaurus, admin, owner, invite, client, role):
    link = invite(Role.ADMIN)
    role_set(user=owner, role=role, thesaurus=thesaurus)
    assert client.post(link, NEWCOMER).status_code == 404


def test_a_username_is_said_to_have_no_spaces(invite, client):
    link = invite()
    assert "no spaces" in client.get(link).text
    assert "A username has no spaces" in client.post(link, NEWCOMER | {"name": "Ann Müller"}).text
    assert client.post(link, NEWCOMER | {"name": "ann.müller"}).status_code == 302
