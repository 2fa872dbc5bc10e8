import pytest

from classifier.core.entities import Entity
from classifier.core.evidence import Snippet
from classifier.core.parents.hierarchy import Hierarchy, Node, Question
from classifier.core.parents.ranker import PRIOR, Ranker, lesson_keys

FOOD, TOOLS = 1, 2
NODES = {
    1: Node("Bread", domains=[FOOD]),
    2: Node("Rye bread", parents=[1], domains=[FOOD]),
    3: Node("Fruit", domains=[FOOD]),
    4: Node("Apples", parents=[3], domains=[FOOD]),
    5: Node("Pears", parents=[3], domains=[FOOD]),
    6: Node("Saws", domains=[TOOLS]),
    7: Node("Hacksaws", parents=[6], domains=[TOOLS]),
}


def suggested(label, *, nodes=NODES, snippets=(), **more):
    question = Question(Entity(label, [*map(Snippet, snippets)]), **more)
    [parents] = Ranker(Hierarchy(nodes, "en")).suggest([question], 5)
    assert sum(parent.chance for parent in parents) <= 1
    return [parent.key for parent in parents]


def test_the_prior_weighs_every_clue():
    [shortlist] = Hierarchy(NODES, "en").shortlists([Question(Entity("Plums"))])
    assert list(shortlist.clues) == list(PRIOR)[1:]


@pytest.mark.parametrize(("label", "parent"), [("Corn breads", 1), ("Plums", 3), ("Band saw", 6)])
def test_head_words_and_siblings_point_to_the_parent(label, parent):
    assert suggested(label)[0] == parent


def test_snippets_place_an_unknown_name():
    assert suggested("Zqx", snippets=["a flat bread baked in a pan"])[0] == 1
    assert suggested("Zqx", snippets=["a saw for cutting curves"])[0] == 6


def test_the_domain_settles_a_doubt():
    assert suggested("Bread saw", domains=[FOOD])[0] == 1
    assert suggested("Bread saw", domains=[TOOLS])[0] == 6


def test_a_term_without_a_domain_is_at_no_disadvantage():
    nodes = NODES | {1: Node("Bread"), 2: Node("Rye bread", parents=[1])}
    assert suggested("Corn bread", nodes=nodes, domains=[FOOD])[0] == 1


def test_barred_terms_are_never_offered():
    assert set(suggested("Fruit", barred=[3, 4, 5])) == {1, 2, 6, 7}
    assert suggested("Fruit", barred=list(NODES)) == []


@pytest.mark.parametrize("label", ["", "@", "007", "水"])
def test_odd_labels_cycles_and_missing_parents_do_no_harm(label):
    nodes = {1: Node("?", parents=[2, 99]), 2: Node("", parents=[1]), 3: Node(label, parents=[3])}
    assert sorted(suggested(label, nodes=nodes)) == [1, 2, 3]


def test_fitting_learns_a_habit_that_the_prior_lacks():
    """Here a term goes by its first word, as in French."""
    words = [f"{a}{b}{c}um" for a in "bdgk" for b in "aeo" for c in "lmnr"]
    nodes = {key: Node(word) for key, word in enumerate(words)}
    for key, word in enumerate(words):
        for step in range(1, 5):
            nodes[len(nodes)] = Node(f"{word} {words[(key + step) % len(words)]}", parents=[key])
    hierarchy = Hierarchy(nodes, "en")
    ranker = Ranker(hierarchy).fit({k: Entity(nodes[k].label) for k in lesson_keys(hierarchy)})
    questions = [Question(Entity(f"{word} {words[key - 9]}")) for key, word in enumerate(words)]

    def right(ranker):
        return sum(best.key == key for key, [best] in enumerate(ranker.suggest(questions, 1)))

    assert right(Ranker(hierarchy)) < right(ranker) == len(words)
