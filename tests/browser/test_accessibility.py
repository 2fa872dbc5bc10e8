"""Every page, with data on it, satisfies axe and fits a phone."""

import pytest
from django.conf import settings
from django.urls import reverse

from tests.access import conftest as access
from tests.access import pages
from tests.browser.axe import violations

things = access.things
LAPTOP, PHONE = {"width": 1360, "height": 860}, {"width": 390, "height": 844}


@pytest.fixture
def session(admin, client_of):
    return client_of(admin).cookies[settings.SESSION_COOKIE_NAME].value


@pytest.fixture
def whole_pages(things, admin, client_of):
    """The addresses that answer with a page, and not with a part of one or a file."""
    every = pages.addresses(" ".join(pages.IN_A_THESAURUS.values()), things, things["slug"])
    every |= pages.addresses(f"{pages.SIGNED_IN} {pages.INSTALLATION_ADMIN}", things)
    every |= {"chosen block": every["document"] + "?block=0", "not found": "/t/none/"}
    client = client_of(admin)
    answers = {name: client.get(address) for name, address in every.items()}
    return {name: every[name] for name, answer in answers.items() if b"<main" in answer.getvalue()}


def test_every_page(live_server, things, whole_pages, session, browser):
    page, faults = browser.new_page(base_url=live_server.url), {}

    def check(name, address):
        page.set_viewport_size(LAPTOP)
        page.goto(address)
        page.wait_for_function("() => !document.querySelector('.htmx-request, #progress:empty')")
        faults[name] = violations(page)
        page.set_viewport_size(PHONE)
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults[name].append("wider than a phone")

    check("sign-in", reverse("sign-in"))
    check("invitation", reverse("invitation", args=[things["invitation secret"]]))
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": live_server.url}
    page.context.add_cookies([cookie])
    for name, address in whole_pages.items():
        check(name, address)

    page.goto(whole_pages["review"])
    for key in "m", "r", "?":
        opener = page.locator(f'[data-key="{key}"]')
        opener.press("Enter")
        faults[f"dialog {key}"] = violations(page)
        page.keyboard.press("Escape")
        assert opener.evaluate("opener => opener === document.activeElement")
    page.close()

    assert {"overview", "term", "document", "quality", "settings-people"} <= set(faults)
    assert not {name: found for name, found in faults.items() if found}
