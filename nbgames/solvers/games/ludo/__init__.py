"""Short cuts for questions about Ludo."""
