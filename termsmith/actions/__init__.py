"""Actions that span apps."""
