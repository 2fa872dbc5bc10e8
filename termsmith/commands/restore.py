from pathlib import Path

import click

from termsmith.backups.restore import backup_restore
from termsmith.commands.output import progress_bars
from termsmith.database import database_errors_explained, newer_release_refuse


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Load a backup into an empty installation, on SQLite or on PostgreSQL."""
    with database_errors_explained(), progress_bars() as progress:
        newer_release_refuse()
        manifest = backup_restore(file, progress)
    click.echo(f"Restored the backup of {manifest.made_at[:10]} ({manifest.summary}).")
