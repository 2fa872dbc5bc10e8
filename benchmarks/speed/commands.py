"""The commands that use no database."""

from benchmarks.speed.inputs import list_write
from benchmarks.speed.trial import Trial


def measure(trial: Trial) -> None:
    folder, method = trial.site.folder, ("--method", trial.method)
    terms = list_write(folder / "terms.csv", trial.terms)
    examples = list_write(folder / "examples.csv", [row for row in trial.terms if row[1]])
    trial.repeat("`--help`", lambda: trial.site.cost("--help"))
    trial.command("`categorize`", "categorize", terms, "--examples", examples, *method)
    trial.command("`evaluate`, on the examples", "evaluate", examples, *method)
