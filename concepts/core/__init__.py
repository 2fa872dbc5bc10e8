"""From text to concept graphs, on plain data."""
