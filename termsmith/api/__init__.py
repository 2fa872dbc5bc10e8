"""The REST API: a module per feature, on the services that the pages call."""
