import json
from dataclasses import asdict, dataclass, field
from zipfile import ZipFile

from thesaurus.core.errors import InputError

FORMAT = 1  # raise it when the archive's layout changes, and go on reading the old ones
_MEMBER = "manifest.json"
_KEY = "termsmith_backup"


@dataclass
class Manifest:
    made_at: str
    migrations: list[tuple[str, str]]
    fields: dict[str, list[str]] = field(default_factory=dict)  # by model
    counts: dict[str, int] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        nouns = {"thesaurus.thesaurus": "thesauri", "thesaurus.term": "terms"}
        nouns |= {"thesaurus.decision": "decisions", "auth.user": "people"}
        return ", ".join(f"{noun}: {self.counts.get(model, 0):,}" for model, noun in nouns.items())


def member_of(model: str) -> str:
    return f"tables/{model}.jsonl"


def manifest_write(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MEMBER, json.dumps({_KEY: FORMAT, **asdict(manifest)}, indent=1))


def manifest_read(archive: ZipFile) -> Manifest:
    try:
        stored = json.loads(archive.read(_MEMBER))
        if stored.pop(_KEY) > FORMAT:
            raise InputError("A newer release of Termsmith made that backup. Upgrade first.")
        migrations = [(app, name) for app, name in stored.pop("migrations")]
        return Manifest(str(stored.pop("made_at")), migrations, **stored)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{archive.filename} is not a Termsmith backup.") from error
