"""The endpoints below /api/v1/me/advice/."""
