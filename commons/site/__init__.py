"""What staff decide about the whole site, and its navigation."""
