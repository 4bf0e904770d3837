"""The engine over HTTP, for every catalogue."""
