import re
import socket
import subprocess
import sys

import httpx2
import pytest

from termsmith.deployment import broker_url_read, host_of, postgresql_read, public_url_read
from tests.deployment.team import SERVICES
from tests.processes import ROOT, Installation
from thesaurus.core.errors import InputError

PUBLIC = "https://terms.example.org"


def test_every_variable_is_documented_and_every_documented_one_exists():
    packages = ("termsmith", "concepts", "classifier", "thesaurus")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    code = "".join(file.read_text() for file in [*files, ROOT / "docker-compose.yml"])
    used = {*re.findall(r"TERMSMITH_([A-Z][A-Z_]*)", code)}
    used |= {*re.findall(r'\benv\.\w+\(\s*"([A-Z_]+)"', code)}
    page = (ROOT / "docs" / "administration.md").read_text()
    documented = re.findall(r"^\| `TERMSMITH_(\w+)` \|", page, re.MULTILINE)
    assert sorted({name.removesuffix("_FILE") for name in used}) == sorted(documented)


def test_compose_publishes_only_the_web_port_and_checks_every_service():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == [
        "secrets"
    ]
    assert re.findall(r"^USER (\w+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["1000"]


@pytest.mark.parametrize(
    ("typed", "url", "host"),
    [
        (" https://Terms.Example.org:443/", PUBLIC, "terms.example.org"),
        ("http://192.0.2.7:8000", "http://192.0.2.7:8000", "192.0.2.7"),
        ("http://[::1]:81", "http://[::1]:81", "[::1]"),
    ],
)
def test_a_public_address_is_read_as_a_browser_sends_it(typed, url, host):
    assert (public_url_read(typed), host_of(url)) == (url, host)


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (public_url_read, "terms.example.org"),
        (public_url_read, "https://example.org/terms"),
        (postgresql_read, "mysql://me:hunter2@db/terms"),
        (postgresql_read, "postgres://me:hunter2@db"),
        (broker_url_read, "amqp://me:hunter2@queue"),
    ],
)
def test_a_mistaken_address_is_named_but_never_repeated(read, typed):
    with pytest.raises(InputError, match=r"TERMSMITH_\w+_URL must") as refusal:
        read(typed)
    assert "hunter2" not in str(refusal.value)


def test_behind_an_https_proxy(tmp_path):
    with Installation(tmp_path, PUBLIC_URL=PUBLIC, TRUSTED_PROXY="127.0.0.1") as installation:
        link = installation.serve()
        assert link.startswith(f"{PUBLIC}/welcome/")
        headers = {"Host": "terms.example.org", "Origin": PUBLIC, "X-Forwarded-For": "192.0.2.7"}
        with httpx2.Client(base_url=installation.url, headers=headers, trust_env=False) as proxy:
            page = proxy.get(link.removeprefix(PUBLIC))
            assert "max-age" in page.headers["Strict-Transport-Security"]
            secret = page.cookies["termsmith_csrf"]
            form = {"username": "admin", "name": "admin", "password": "a long enough password"}
            welcomed = proxy.post(
                link.removeprefix(PUBLIC),
                data=form | {"csrfmiddlewaretoken": secret},
                headers={"Cookie": f"termsmith_csrf={secret}"},
            )
            cookies = welcomed.headers.get_list("Set-Cookie")
            assert any(c.startswith("termsmith_session") and "Secure" in c for c in cookies)
            assert proxy.get("/sign-in/", headers={"Host": "other.example"}).status_code == 400
        assert installation.run("user", "link", "admin").stdout.startswith(f"{PUBLIC}/welcome/")
        check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=WARNING"]
        subprocess.run(check, env=installation.environment, cwd=ROOT, check=True)


def test_serving_beyond_this_machine_needs_a_public_address(tmp_path):
    refused = Installation(tmp_path).run("serve", "--host", "0.0.0.0", "--no-browser", timeout=60)
    assert refused.returncode == 1 and "TERMSMITH_PUBLIC_URL" in refused.stderr


def test_a_silent_broker_holds_up_a_page_once_and_briefly(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        broker = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        (tmp_path / "terms.csv").write_text("term,domain\napple,Fruit\n")
        installation = Installation(tmp_path, BROKER_URL=broker)
        added = installation.run("import", tmp_path / "terms.csv", "--thesaurus", "A", timeout=60)
    assert added.returncode == 0 and added.stderr.count("The broker cannot be reached") == 1
