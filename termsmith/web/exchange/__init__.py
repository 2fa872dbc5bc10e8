"""Files in and out: intakes, imports and exports."""
