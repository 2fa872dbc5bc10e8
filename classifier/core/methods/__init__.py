"""The methods that a thesaurus can choose by name. Each is imported on use."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from classifier.core.methods.base import Method


@dataclass(frozen=True, slots=True)
class MethodEntry:
    title: str
    summary: str
    location: str
    needs_minilm: bool = False

    def load(self) -> type["Method"]:
        return resolve_name(f"{__name__}.{self.location}")


METHODS = {
    "hybrid": MethodEntry(
        "Hybrid",
        "The most accurate. Reads meaning as well as words; downloads a 23 MB model once.",
        "hybrid:Hybrid",
        needs_minilm=True,
    ),
    "hybrid-fast": MethodEntry(
        "Hybrid, fast",
        "A little less accurate than Hybrid, several times faster, and needs no download.",
        "hybrid:Hybrid",
    ),
    "ccl": MethodEntry(
        "Class Context Lexicons",
        "The paper's own method: compares a term's words with each domain's words.",
        "ccl:ClassContextLexicons",
    ),
    "nb": MethodEntry(
        "Naive Bayes",
        "Asks which domain most likely produced a term's words.",
        "bayes:NaiveBayes",
    ),
    "cnb": MethodEntry(
        "Complement naive Bayes",
        "The paper's most accurate method: rules domains out by the other domains' words.",
        "bayes:ComplementNaiveBayes",
    ),
    "svm": MethodEntry(
        "Linear SVM",
        "Learns which words tell the domains apart. Needs many examples.",
        "svm:LinearSVM",
    ),
}
DEFAULT_METHOD = "hybrid"
