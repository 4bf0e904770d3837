"""A member’s own lists, and what the site believes about their taste."""
