import json

import networkx as nx
import pytest

from concepts.core.downloads import graphml, node_link_json
from concepts.core.graph import graph_build


@pytest.mark.parametrize(
    "read",
    [
        lambda graph: nx.parse_graphml(graphml(graph), node_type=int),
        lambda graph: nx.node_link_graph(json.loads(node_link_json(graph)), edges="edges"),
    ],
    ids=["graphml", "json"],
)
def test_networkx_reads_back_the_whole_graph(read):
    graph = graph_build("The bishop, the priest and the deacon met the clergy. One had a banana.")
    graph.blocks[0] = graph.blocks[0]._replace(name="<Church> & café")
    network = read(graph)
    assert [label for _, label in network.nodes(data="label")] == [v.label for v in graph.vertices]
    assert set(network.edges(data="kind")) == set(graph.edges)
    assert network.nodes[graph.blocks[0].head]["block_name"] == "<Church> & café"
