"""The Reconciliation Service API, version 0.2, as OpenRefine speaks it."""
