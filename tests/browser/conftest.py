"""Real Chromium, against the real `termsmith serve` and its worker."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Installation

expect.set_options(timeout=60_000)


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def browser():
    """Ask for it last: Django refuses queries while Playwright's event loop runs."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, installation):
    """Signed in as the first admin. A script error or a blocked resource fails the test."""
    link = installation.serve()
    page = browser.new_page(base_url=installation.url, viewport={"width": 1360, "height": 860})
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.goto(link)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("a long enough password")
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url("/")
    yield page
    page.close()
    assert not faults
    assert "Traceback" not in installation.log
