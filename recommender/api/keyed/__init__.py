"""What only a third party's catalogue has, behind its key."""
