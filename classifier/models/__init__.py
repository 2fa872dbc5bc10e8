from classifier.models.evidence import Corpus, Evidence, PassageBlock
from classifier.models.learning import Report, Setup, TrainedModel, Vector
from classifier.models.review import Lease, Skip, Unticked
from classifier.models.suggestions import NearMatch, Suggestion

__all__ = [
    "Corpus",
    "Evidence",
    "Lease",
    "NearMatch",
    "PassageBlock",
    "Report",
    "Setup",
    "Skip",
    "Suggestion",
    "TrainedModel",
    "Unticked",
    "Vector",
]
