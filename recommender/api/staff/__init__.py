"""What staff can do with any catalogue."""
