"""What is known of each term: its sources, what they returned, and what curators corrected."""
