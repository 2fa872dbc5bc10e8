from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from thesaurus.people import throttling
from thesaurus.people.credentials import link_find, link_issue, password_set

RIGHT, NEW = "a long enough password", "another long password"
CHANGE = "/account/password/"


@pytest.fixture(autouse=True)
def passwords(viewer, curator):
    for user in viewer, curator:
        password_set(user=user, password=RIGHT)


def sign_in(name="viewer", password=RIGHT, **request):
    form = {"username": name, "password": password}
    return Client().post(reverse("sign-in"), form, **request).status_code


def lock_out(**request):
    names = ["viewer", "Viewer", "VIEWER", " viewer", "vieweR"]
    assert [sign_in(name, "wrong", **request) for name in names] == [200] * 4 + [429]


def test_a_name_signs_in_whatever_its_case():
    assert sign_in("Viewer") == 302


def test_five_wrong_passwords_lock_a_name_for_a_while():
    lock_out()
    assert sign_in() == 429
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in() == 302


def test_others_behind_the_same_proxy_and_the_owner_elsewhere_get_in():
    lock_out(REMOTE_ADDR="192.0.2.1")
    assert sign_in("curator", REMOTE_ADDR="192.0.2.1") == 302
    assert sign_in(REMOTE_ADDR="192.0.2.2") == 302


def test_headers_do_not_lift_the_lock():
    lock_out()
    assert sign_in(headers={"X-Forwarded-For": "192.0.2.9", "User-Agent": "other"}) == 429


def test_many_addresses_share_a_higher_limit(monkeypatch):
    monkeypatch.setattr(throttling, "FROM_ANYWHERE", 8)
    for number in range(8):
        sign_in(password="wrong", REMOTE_ADDR=f"192.0.2.{number}")
    assert sign_in(REMOTE_ADDR="192.0.2.99") == 429


def test_a_sign_in_link_lifts_the_lock(viewer, client):
    lock_out()
    client.post(reverse("welcome", args=[link_issue(viewer)]), {"password": NEW})
    assert sign_in(password=NEW) == 302


def test_a_new_password_ends_other_sessions_and_links(viewer, client_of):
    here, there, link = client_of(viewer), client_of(viewer), link_issue(viewer)
    here.post(CHANGE, {"password": RIGHT, "new_password": NEW})
    assert [client.get("/").status_code for client in (here, there)] == [200, 302]
    assert (sign_in(), sign_in(password=NEW), link_find(link)) == (200, 302, None)


def test_guesses_at_the_current_password_are_throttled_and_not_stored(viewer, client_of):
    client, form = client_of(viewer), {"password": "a guess", "new_password": NEW}
    assert [client.post(CHANGE, form).status_code for _ in range(5)] == [200] * 4 + [429]
    recorded = AccessAttempt.objects.get().post_data
    assert NEW not in recorded and "a guess" not in recorded
    viewer.refresh_from_db()
    assert viewer.check_password(RIGHT)
