"""Lays a graph out for SVG: `layout` makes the panels, and `boxes` places their labels."""
