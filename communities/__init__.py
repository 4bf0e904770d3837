"""Communities and their memberships."""
