from pathlib import Path
from zipfile import ZipFile

import click

from termsmith.backups.manifest import manifest_read
from termsmith.backups.restore import installation_is_empty
from termsmith.backups.write import backup_write
from termsmith.commands.output import progress_bars
from termsmith.database import database_errors_explained, newer_release_refuse
from thesaurus.core.errors import InputError
from thesaurus.core.unpacking import ZIP_ERRORS


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Save the whole installation to FILE, a ZIP archive. The server may keep running."""
    if file.exists() and not _is_backup(file):
        raise InputError(f"{file} is not a backup, so it is not replaced. Choose another name.")
    # It never migrates, so that it can be taken just before an upgrade.
    with database_errors_explained(), progress_bars() as progress:
        newer_release_refuse()
        if installation_is_empty():  # a scheduled run may lack the server's environment
            raise InputError(
                "This installation is empty, so nothing was saved. "
                "Is TERMSMITH_DATA or TERMSMITH_DATABASE_URL set as it is for the server?"
            )
        manifest = backup_write(file, progress)
    click.echo(f"Saved to {file} ({manifest.summary}).")


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            manifest_read(archive)
    except (InputError, *ZIP_ERRORS):
        return False
    return True
