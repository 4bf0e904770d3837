"""The recommender engine. It knows no community, no course and no account."""
