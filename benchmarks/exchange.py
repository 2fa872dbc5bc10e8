"""Time and memory of `termsmith import` and `termsmith export`, start-up included.

python -m benchmarks.exchange --data FOLDER [--terms 10000 --terms 100000]
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click


def measure(folder: Path, *arguments: object) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of one command."""
    command = [sys.executable, "-m", "termsmith", *map(str, arguments)]
    environment = os.environ | {"TERMSMITH_DATA": str(folder)}
    with (folder / "log").open("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise click.ClickException((folder / "log").read_text())
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def synthetic_write(path: Path, size: int) -> None:
    """A tree under ten top concepts, with three labels and a definition for each term."""
    with path.open("w") as file:
        file.write("@prefix : <https://example.org/> .\n")
        file.write("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n")
        for n in range(size):
            place = f"skos:broader :t{n // 10 - 1}" if n >= 10 else "skos:topConceptOf :scheme"
            file.write(
                f':t{n} a skos:Concept; skos:prefLabel "Term {n}"@en, "Terme {n}"@fr; {place};'
                f' skos:altLabel "Other {n}"@en; skos:definition "What term {n} means."@en .\n'
            )


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="Published thesauri.")
@click.option("--terms", "sizes", type=int, multiple=True, help="Also a made-up one of this size.")
def main(data: Path | None, sizes: tuple[int, ...]) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = sorted(f for f in data.iterdir() if f.suffix != ".md") if data else []
        for size in sizes:
            files.append(folder / f"{size}.ttl")
            synthetic_write(files[-1], size)
        (folder / "one.txt").write_text("one")
        for name in ("Migrations", "Start-up"):
            _, start_up, _ = measure(folder, "import", folder / "one.txt", "--thesaurus", name)
        print(f"Start-up takes {start_up:.1f} s of CPU. Seconds of CPU (wall), and peak memory:")
        print("file | import | again | Turtle | CSV | MB")
        for file in files:
            load = ("import", file, "--thesaurus", file.name)
            steps = [load, load]
            steps += [
                ("export", file.name, "--format", format, "--output", folder / "out")
                for format in ("ttl", "csv")
            ]
            figures = [measure(folder, *step) for step in steps]
            times = " | ".join(f"{cpu:.1f} ({wall:.1f})" for wall, cpu, _ in figures)
            print(f"{file.name} | {times} | {max(mb for *_, mb in figures):.0f}", flush=True)


if __name__ == "__main__":
    main()
