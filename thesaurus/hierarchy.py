"""Walks the stored hierarchy, in one query whatever its depth. Imported cycles do no harm."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping

from django.db import connection
from django.db.models import QuerySet

from thesaurus.core.chunks import chunks
from thesaurus.models import ParentChoice, Term, Thesaurus

# UNION drops the rows that it has met before, which is what ends the walk round a cycle.
_WALK = """
    WITH RECURSIVE walk(near, far) AS (
        SELECT {near}, {far} FROM {links} WHERE {near} IN ({keys})
        UNION SELECT link.{near}, link.{far} FROM {links} link JOIN walk ON link.{near} = walk.far
    ) SELECT near, far FROM walk
"""


def parents_above(keys: Iterable[int]) -> dict[int, list[int]]:
    """The broader terms of these terms, and of every term above them."""
    parents = defaultdict(list)
    for child, parent in sorted(_walk(keys, "from_term_id", "to_term_id")):
        parents[child].append(parent)
    return dict(parents)


def ancestors(keys: Iterable[int]) -> set[int]:
    return {parent for _, parent in _walk(keys, "from_term_id", "to_term_id")}


def descendants(keys: Iterable[int]) -> set[int]:
    return {child for _, child in _walk(keys, "to_term_id", "from_term_id")}


def path_up(
    start: int, parents: Mapping[int, Iterable[int]], is_end: Callable[[int], bool]
) -> list[int]:
    """The shortest way from `start` up to an end; failing that, to the farthest term above it."""
    below: dict[int, int | None] = {start: None}
    waiting, last = deque([start]), start
    while waiting and not is_end(last := waiting.popleft()):
        for parent in parents.get(last, ()):
            if parent not in below:
                below[parent] = last
                waiting.append(parent)
    path = [last]
    while (step := below[path[-1]]) is not None:
        path.append(step)
    return path[::-1]


def _walk(keys: Iterable[int], near: str, far: str) -> set[tuple[int, int]]:
    links, found = Term.broader.through._meta.db_table, set()
    with connection.cursor() as cursor:
        for chunk in chunks(keys):
            places = ", ".join(["%s"] * len(chunk))
            cursor.execute(_WALK.format(links=links, near=near, far=far, keys=places), chunk)
            found.update(cursor.fetchall())
    return found


def kept_on_top(thesaurus: Thesaurus) -> QuerySet[Term]:
    """The terms of which a person said that they need no broader term."""
    choices = ParentChoice.objects.filter(parent=None, change__batch__undone_by=None)
    return thesaurus.terms.filter(pk__in=choices.values("term"))
