from classifier.models.evidence import Corpus, Correction, Evidence, PassageBlock
from classifier.models.learning import Report, Setup, TrainedModel, Vector
from classifier.models.parents import ParentSuggestion
from classifier.models.review import Lease, Skip, Unticked
from classifier.models.suggestions import NearMatch, Suggestion
from classifier.models.web import Gate, Search, StoredReply, WebSetup

__all__ = [
    "Corpus",
    "Correction",
    "Evidence",
    "Gate",
    "Lease",
    "NearMatch",
    "ParentSuggestion",
    "PassageBlock",
    "Report",
    "Search",
    "Setup",
    "Skip",
    "StoredReply",
    "Suggestion",
    "TrainedModel",
    "Unticked",
    "Vector",
    "WebSetup",
]
