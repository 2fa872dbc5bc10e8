from thesaurus.models.decisions import Batch, Decision
from thesaurus.models.intakes import Intake, IntakeRow
from thesaurus.models.terms import Label, Mapping, Note, Term
from thesaurus.models.thesauri import Domain, Thesaurus

__all__ = [
    "Batch",
    "Decision",
    "Domain",
    "Intake",
    "IntakeRow",
    "Label",
    "Mapping",
    "Note",
    "Term",
    "Thesaurus",
]
