"""The endpoints. They call the same actions as the pages."""
