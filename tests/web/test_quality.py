import pytest

from termsmith.actions.demo import demo_create
from termsmith.web.quality.charts import SHARE, chart_of
from tests.helpers import decide, domain, domains_of, term, token, url, work


@pytest.fixture
def demo(admin):
    return demo_create(by=admin)


def test_measuring_gives_charts_and_a_matrix_that_opens_its_terms(demo, admin, client_of):
    client = client_of(admin)
    client.post(url(demo, "quality"))
    work(demo)
    page = client.get(url(demo, "quality")).context
    assert all(chart.lines for chart in page["charts"] + page["comparisons"])
    assert len(page["charts"][1].lines) == 1 < len(page["comparisons"][0].lines)
    name, cells = page["matrix"][0]
    opened = client.get(url(demo, "quality-cell", 0, 0)).context["placements"]
    assert len(opened) == cells[0][0] > 0
    assert {placement.domains[0].name for placement in opened} == {name}


def test_too_few_examples_to_measure_are_explained(kitchen, curator, client_of):
    client = client_of(curator)
    client.post(url(kitchen, "quality"))
    work(kitchen)
    assert "takes 10 examples or more" in client.get(url(kitchen, "quality")).text


def test_a_misfiled_example_is_listed_until_someone_keeps_it(demo, admin, client_of):
    decide(demo, "omelette", "Astronomy")
    work(demo)
    client = client_of(admin)

    def listed():
        return {m.term.label: m.domain.name for m in client.get(url(demo, "audit")).context["page"]}

    assert listed()["omelette"] == "Cooking"
    omelette = term(demo, "omelette")
    form = {"token": token(), "origin": "audit", "seen": omelette.decision_id}
    keep = form | {"domains": [domain(demo, "Astronomy").pk]}
    client.post(url(demo, "term-decide", omelette.pk), keep)
    client.post(url(demo, "audit"))
    work(demo)
    assert "omelette" not in listed()
    assert domains_of(demo, "omelette") == ["Astronomy"]


def test_ticks_are_round():
    chart = chart_of("", "", {"Precision": [(0.11, 0.99), (0.41, 0.45)]}, x_format=SHARE)
    assert [label for _, label in chart.x_ticks] == ["0%", "20%", "40%", "60%", "80%", "100%"]
    assert [label for _, label in chart.y_ticks] == ["40%", "60%", "80%", "100%"]
