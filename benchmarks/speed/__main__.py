"""Times every feature at several sizes, with a real server and worker, and prints tables.

python -m benchmarks.speed --data FOLDER [--postgresql URL] [--terms N]... [--part NAME]...
"""

from pathlib import Path

import click

from benchmarks.harness import data_option, machine_described
from benchmarks.sites import postgresql_option, site_opened
from benchmarks.speed import commands, documents, editing, sorting
from benchmarks.speed.trial import Trial

PARTS = {"sorting": sorting, "editing": editing, "documents": documents, "commands": commands}


@click.command()
@data_option
@postgresql_option
@click.option(
    "--terms", "sizes", type=click.IntRange(1000), multiple=True, default=[1000, 10_000, 100_000]
)
@click.option("--part", "parts", type=click.Choice(list(PARTS)), multiple=True, default=list(PARTS))
@click.option("--method", default="hybrid-fast", show_default=True)
def main(
    data: Path, postgresql: str | None, sizes: list[int], parts: list[str], method: str
) -> None:
    for part in parts:
        columns = []
        for size in sizes:
            with site_opened(postgresql) as site:
                PARTS[part].measure(trial := Trial(site, data, size, method))
            columns.append(trial.figures)
        rows = [[part.capitalize(), *(f"{size:,}" for size in sizes)], ["---"] * (1 + len(sizes))]
        rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
        click.echo("".join(f"| {' | '.join(row)} |\n" for row in rows))
        click.echo(f"{machine_described()}\n")


if __name__ == "__main__":
    main()
