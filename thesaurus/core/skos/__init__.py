"""SKOS and SKOS-XL, in and out."""
