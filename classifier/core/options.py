"""How a thesaurus wants its terms categorized."""

from dataclasses import dataclass

from classifier.core.methods import DEFAULT_METHOD, METHODS
from thesaurus.core.errors import InputError

WEIGHTINGS = ("binary", "tf", "tf-idf", "sf-icf")
SIMILARITIES = ("euclidean", "cosine", "gravity")


@dataclass(frozen=True)
class Options:
    method: str = DEFAULT_METHOD
    languages: tuple[str, ...] = ("en",)
    """Whose stop words to leave out."""
    target_precision: float = 0.95
    """The share of accepted terms that should be right."""
    weighting: str = "sf-icf"
    similarity: str = "gravity"
    """Both for the CCL method only; the defaults are the paper's best."""

    def __post_init__(self) -> None:
        for kind, name, known in (
            ("method", self.method, METHODS),
            ("weighting", self.weighting, WEIGHTINGS),
            ("similarity", self.similarity, SIMILARITIES),
        ):
            if name not in known:
                raise InputError(f"There is no {kind} “{name}”. Choose from: {', '.join(known)}.")
        if not 0 < self.target_precision <= 1:
            raise InputError("The target precision must be above 0 and at most 1, such as 0.95.")
