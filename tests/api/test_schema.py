import subprocess
import sys

from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from tests.api.test_access import OPERATIONS
from tests.processes import ROOT


def test_the_schema_is_public_whole_and_free_of_warnings(client):
    GENERATOR_STATS.reset()
    SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS
    schema = client.get("/api/schema/").json()
    validate_schema(schema)
    assert sum(map(len, schema["paths"].values())) == len(OPERATIONS) + 2


def test_commands_do_not_wait_for_the_framework():
    code = "import sys; print([name for name in sys.modules if 'rest_framework' in name])"
    command = [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", code]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "[]"
