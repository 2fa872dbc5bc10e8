"""The pages of documents, a module each."""
