"""Every write to a record. Only its owner makes any."""
