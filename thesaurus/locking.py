"""The one rule that keeps writers from deadlocking, or from naming a row that has just gone.

A transaction that writes to a thesaurus first locks that thesaurus's row, here or through
`revision_raise`. Writers of one thesaurus then take turns on PostgreSQL, as all do on SQLite.
Readers never wait.
"""

from thesaurus.core.errors import ConflictError
from thesaurus.models import Thesaurus


def thesaurus_lock(thesaurus: Thesaurus) -> None:
    """Until the transaction ends. Rows that point at the thesaurus can still be checked."""
    if not Thesaurus.objects.select_for_update(no_key=True).filter(pk=thesaurus.pk).exists():
        raise ConflictError(f"“{thesaurus}” has been deleted.")
