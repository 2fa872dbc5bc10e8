"""The list of terms, the tree, and all that is done on a term's page."""
