from thesaurus.models.changes import Change, Edit, ParentChoice
from thesaurus.models.decisions import Batch, Decision
from thesaurus.models.intakes import Intake, IntakeRow
from thesaurus.models.terms import Label, Mapping, Note, Term
from thesaurus.models.thesauri import Domain, Thesaurus

__all__ = [
    "Batch",
    "Change",
    "Decision",
    "Domain",
    "Edit",
    "Intake",
    "IntakeRow",
    "Label",
    "Mapping",
    "Note",
    "ParentChoice",
    "Term",
    "Thesaurus",
]
