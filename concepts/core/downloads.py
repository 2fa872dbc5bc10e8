"""A whole graph in the formats that other programs read."""

import io
import json
import re

import networkx as nx

from concepts.core.graph import Graph

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(graph: Graph) -> bytes:
    """For Gephi, Cytoscape and yEd."""
    file = io.BytesIO()
    nx.write_graphml_xml(_network(graph), file, named_key_ids=True)
    return file.getvalue()


def node_link_json(graph: Graph) -> bytes:
    """The node-link form of networkx and D3, with the blocks and the text's words besides."""
    data = nx.node_link_data(_network(graph), edges="edges")
    data["blocks"] = [block._asdict() for block in graph.blocks]
    data["words"] = [occurrence._asdict() for occurrence in graph.occurrences]
    return json.dumps(data, ensure_ascii=False).encode()


def _network(graph: Graph) -> nx.DiGraph:
    network = nx.DiGraph(method=graph.method, depth=graph.depth)
    for number, vertex in enumerate(graph.vertices):
        network.add_node(
            number,
            label=vertex.label,
            sense=vertex.sense,
            definition=vertex.definition,
            uses=vertex.uses,
            added=vertex.added,
        )
        if vertex.block is not None:
            name = _NOT_XML.sub("", graph.blocks[vertex.block].name)
            network.nodes[number].update(block=vertex.block, block_name=name)
    for source, target, kind in graph.edges:
        network.add_edge(source, target, kind=kind.value)
    return network
