"""Time and memory of `termsmith import` and `termsmith export` on published thesauri.

python -m benchmarks.exchange --data FOLDER
"""

from pathlib import Path

import click

from benchmarks.harness import data_file, data_option
from benchmarks.sites import site_opened

THESAURI = (
    *("unesco.ttl.gz", "uat.rdf.gz", "uat.csv", "physh.json.gz", "plos.xlsx"),
    *("yso-en.tsv.gz", "wikidata-50k.tsv.gz"),
)


@click.command()
@data_option
def main(data: Path) -> None:
    with site_opened(postgresql=None) as site:
        site.cost("user", "add", "admin", "--role", "admin")  # makes the tables
        print("Seconds of CPU, start-up included: file | import | again | Turtle | CSV | MB")
        for name in THESAURI:
            steps = [("import", data_file(data, name), "--thesaurus", name)] * 2
            steps += [("export", name, "--format", format) for format in ("ttl", "csv")]
            costs = [site.cost(*step) for step in steps]
            times = " | ".join(f"{cost.cpu_seconds:.1f}" for cost in costs)
            print(f"{name} | {times} | {max(cost.megabytes for cost in costs):.0f}", flush=True)


if __name__ == "__main__":
    main()
