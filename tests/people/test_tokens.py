from click.testing import CliRunner
from django.urls import reverse

from termsmith.cli import main
from tests.helpers import url
from thesaurus.people.credentials import token_find, token_issue
from thesaurus.people.models import Token

ACCOUNT = "/account/"


def test_a_token_is_shown_once_and_stored_hashed(viewer, client_of):
    client = client_of(viewer)
    response = client.post(ACCOUNT, {"name": "nightly", "scope": "read"})
    secret = response.context["secret"]
    assert secret in response.text and "no-store" in response["Cache-Control"]
    assert secret not in client.get(ACCOUNT).text + str(list(Token.objects.values()))
    assert (token_find(secret).user, token_find(secret).read_only) == (viewer, True)
    assert not token_find(client.post(ACCOUNT, {"scope": "write"}).context["secret"]).read_only


def test_only_its_owner_revokes_a_token(viewer, admin, client_of):
    secret = token_issue(user=viewer)
    revoke = reverse("token-revoke", args=[Token.objects.get().pk])
    assert client_of(admin).post(revoke).status_code == 404
    assert token_find(secret)
    client_of(viewer).post(revoke)
    assert token_find(secret) is None


def test_a_token_for_reconciling_opens_nothing_else(thesaurus, viewer, client, client_of):
    address = client_of(viewer).post(ACCOUNT, {"scope": thesaurus.pk}).context["secret"]
    assert client.get(address).json()["versions"] == ["0.2"]
    assert token_find(address.split("/")[-2]) is None


def test_nobody_gets_one_for_a_thesaurus_that_is_not_theirs(thesaurus, stranger, client_of):
    assert client_of(stranger).post(ACCOUNT, {"scope": thesaurus.pk}).context["token_form"].errors
    assert "has no role" in CliRunner().invoke(main, "user token stranger --reconcile Test").stderr
    assert not Token.objects.exists()


def test_the_command_prints_one_for_reconciling(thesaurus, viewer, client):
    secret = CliRunner().invoke(main, "user token viewer --reconcile test").stdout.strip()
    assert client.get(url(thesaurus, "reconcile", secret)).status_code == 200
    assert CliRunner().invoke(main, "user token viewer --reconcile test --read-only").exit_code == 2
