"""Anonymous reviews, and votes on their accuracy."""
