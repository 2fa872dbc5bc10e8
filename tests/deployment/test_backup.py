"""`backup` and `restore`, as commands. What they promise while a server runs is in test_faults."""

import json
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.deployment.team import Team
from tests.helpers import KITCHEN
from tests.processes import Installation, free_port

FILL = r"""
from classifier.setup import setup_change
from concepts.documents import text_add
from thesaurus.jobs.runner import jobs_drain
from thesaurus.people.roles import person_add
thesaurus = Thesaurus.objects.get()
setup_change(thesaurus=thesaurus, changes={"method": "hybrid-fast"})
jobs_drain(thesaurus)
admin = person_add(name="admin", role=3)
text_add(thesaurus=thesaurus, text="Not read yet.", title="Waiting", set_name="", by=admin)
Domain.objects.filter(name="Fruit").update(description='Crème\n"brûlée" \\u0000 \u2028 🍒')
Session.objects.create(session_key="secret", expire_date=thesaurus.created_at)
"""
# Through today's models, and so by another way than the backup's own.
DIGEST = """
import hashlib, json
from django.apps import apps
plain = lambda value: bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)
for model in apps.get_models(include_auto_created=True):
    rows = [] if model is Session else list(model._base_manager.order_by("pk").values_list())
    text = json.dumps(rows, default=plain, sort_keys=True)
    print(model._meta.label, len(rows), hashlib.sha256(text.encode()).hexdigest())
print(Content.objects.filter(graph__isnull=True).count())
"""
OLDER = ("auth", "0011_update_proxy_permissions")  # stands for an earlier release's schema
DOWNGRADE = f"from django.core.management import call_command; call_command('migrate', *{OLDER})"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("original")) as original:
        (original.folder / "terms.csv").write_text(KITCHEN)
        original.run("import", original.folder / "terms.csv", "--thesaurus", "Kitchen", check=True)
        original.manage(FILL)
        original.file = original.folder / "backup.zip"
        original.run("backup", original.file, check=True)
        original.digest = original.manage(DIGEST)
        yield original


@pytest.fixture
def copy(tmp_path):
    with Installation(tmp_path) as copy:
        yield copy


def rewritten(file, to, change):
    with ZipFile(file) as old, ZipFile(to, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return to


def refusal(installation, *arguments):
    result = installation.run(*arguments)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    return result.stderr


def test_every_row_comes_back_into_a_running_server_but_only_once(original, copy):
    # With a broker, `serve` starts no worker that would change the rows.
    copy.environment["TERMSMITH_BROKER_URL"] = f"redis://127.0.0.1:{free_port()}"
    copy.serve()
    assert "terms: 21" in copy.run("restore", original.file, check=True).stdout
    assert "already has people or thesauri" in refusal(copy, "restore", original.file)
    assert copy.manage(DIGEST) == original.digest
    assert copy.is_healthy()


def test_a_backup_is_private_and_signs_nobody_in(original):
    assert stat.S_IMODE(original.file.stat().st_mode) == 0o600
    with ZipFile(original.file) as archive:
        assert not [name for name in archive.namelist() if "session" in name]


def test_a_backup_replaces_only_a_backup_and_never_with_nothing(original, copy):
    before = original.file.read_bytes()
    assert "is empty" in refusal(copy, "backup", original.file)
    assert original.file.read_bytes() == before
    assert "not replaced" in refusal(original, "backup", original.folder / "terms.csv")
    assert "cannot be written" in refusal(original, "backup", copy.folder / "nowhere" / "b.zip")


def test_a_bad_file_restores_nothing(original, copy):
    def newer(name, data):
        if name != "manifest.json":
            return data
        manifest = json.loads(data)
        manifest["migrations"].append(["thesaurus", "9999_future"])
        return json.dumps(manifest)

    def short(name, data):
        return b"" if "suggestion" in name else data

    (cut := copy.folder / "cut.zip").write_bytes(original.file.read_bytes()[:-100])
    assert "damaged" in refusal(copy, "restore", cut)
    assert "newer release" in refusal(copy, "restore", rewritten(original.file, cut, newer))
    assert "damaged" in refusal(copy, "restore", rewritten(original.file, cut, short))
    assert copy.manage("print(User.objects.count(), Term.objects.count())") == "0 0"


def test_an_upgrade_backs_up_first_and_that_backup_restores_in_the_new_release(original, copy):
    copy.run("restore", original.file, check=True)
    copy.manage(DOWNGRADE)
    assert "after a backup" in copy.run("export", "Kitchen", "--format", "csv", check=True).stderr
    [file] = (copy.folder / "data").glob("before-upgrade-*.zip")
    with ZipFile(file) as archive:
        migrations = json.loads(archive.read("manifest.json"))["migrations"]
    assert max(step for step in migrations if step[0] == "auth") == list(OLDER)

    with Installation(copy.folder / "later") as later:
        later.run("user", "link", "nobody")  # which leaves it empty, and in the newest schema
        later.run("restore", file, check=True)
        assert later.manage(DIGEST) == original.digest
        assert not later.run("export", "Kitchen", "--format", "csv", check=True).stderr.count("Upg")

    with closing(sqlite3.connect(copy.folder / "data" / "termsmith.sqlite3")) as db, db:
        db.execute("INSERT INTO django_migrations VALUES (NULL, 'jobs', '9999', '2100-01-01')")
    assert "newer release" in refusal(copy, "export", "Kitchen", "--format", "csv")


def test_every_migration_can_be_unapplied():
    """Restoring an old backup takes an empty database back to its schema."""
    migrations = MigrationLoader(None).graph.nodes
    final = [
        key for key, step in migrations.items() if not all(o.reversible for o in step.operations)
    ]
    assert final == []


@pytest.mark.services
def test_an_installation_moves_to_postgresql_and_back(original, copy, tmp_path):
    with Team(tmp_path / "team") as team:
        team.up("web")
        team.run("restore", original.file, check=True)
        assert team.manage(DIGEST) == original.digest
        team.run("backup", tmp_path / "back.zip", check=True)
        # The sequences go on from the restored keys.
        team.run("import", original.folder / "terms.csv", "--thesaurus", "Second", check=True)
        assert team.count("thesaurus_term") == 42
        assert "already has" in refusal(team, "restore", original.file)
    copy.run("restore", tmp_path / "back.zip", check=True)
    assert copy.manage(DIGEST) == original.digest


@pytest.mark.services
def test_an_old_backup_with_a_nul_moves_to_postgresql(original, copy, tmp_path):
    copy.run("restore", original.file, check=True)
    copy.manage(rf"Domain.objects.filter(name='Tools').update(description='a\0b'); {DOWNGRADE}")
    copy.run("backup", tmp_path / "old.zip", check=True)
    with Team(tmp_path / "team") as team:
        team.up("web")
        team.run("restore", tmp_path / "old.zip", check=True)
        assert team.count("thesaurus_domain WHERE description = %s", "a\ufffdb") == 1
        assert team.count("django_migrations WHERE app = 'auth' AND name > %s", OLDER[1])
