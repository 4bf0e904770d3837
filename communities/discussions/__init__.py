"""Topics and replies in a community. Their tables are in `communities.models.discussion`."""
