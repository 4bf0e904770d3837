"""The advice pages."""
