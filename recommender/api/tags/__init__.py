"""Tags, in every catalogue."""
