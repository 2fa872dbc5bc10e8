"""Terms, domains, and what people decided about them."""
