"""Suggests a new term's broader term: `hierarchy` gathers the clues, and `ranker` weighs them."""
