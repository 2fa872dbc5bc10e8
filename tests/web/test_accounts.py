import pytest
from django.urls import reverse
from django.utils import timezone

from thesaurus.people.credentials import link_issue
from thesaurus.people.models import Role, SignInLink
from thesaurus.people.roles import person_named, role_of

pytestmark = pytest.mark.django_db
FORM = {"name": "first", "password": "a long enough password"}


def link(user=None):
    return reverse("welcome", args=[link_issue(user)])


def test_the_first_link_makes_an_admin_once(client):
    address = link()
    assert client.get(address).status_code == 200
    assert client.post(address, FORM).url == "/"
    assert role_of(person_named("first"), None) == Role.ADMIN
    assert client.get("/").status_code == 200
    assert client.post(address, FORM | {"name": "second"}).status_code == 404


def test_the_first_link_is_dead_once_there_is_an_admin(client, request):
    address = link()
    request.getfixturevalue("admin")
    assert client.post(address, FORM).status_code == 404


@pytest.mark.parametrize("fault", [{"password": "password"}, {"name": "no <markup>"}])
def test_a_refused_form_does_not_spend_the_link(client, fault):
    address = link()
    assert client.post(address, FORM | fault).context["form"].errors
    assert client.post(address, FORM).status_code == 302


def test_a_persons_link_sets_only_their_own_password(client, viewer, admin):
    client.post(link(viewer), FORM | {"name": "admin"})
    assert person_named("viewer").check_password(FORM["password"])
    assert not person_named("admin").has_usable_password()


def test_links_expire_and_are_not_stored(client, viewer):
    address = link(viewer)
    assert SignInLink.objects.get().digest not in address
    SignInLink.objects.update(expires_at=timezone.now())
    assert client.get(address).status_code == 404


def test_only_the_health_check_is_open(client, thesaurus):
    assert client.get("/healthz").status_code == 200
    for address in "/", thesaurus.get_absolute_url():
        assert client.get(address).url.startswith(reverse("sign-in"))
