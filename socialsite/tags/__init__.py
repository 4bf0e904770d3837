"""The pages of tags, which communities and courses share."""
