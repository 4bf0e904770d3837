"""Search that learns from clicks: the click graph, rewrites, completions and rescue."""
