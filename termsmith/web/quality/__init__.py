"""How good the model, the examples and the thesaurus are."""
