"""A shopping list for each term, and the week that its sections make."""
