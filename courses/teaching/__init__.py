"""Faculty: claiming an instructor record, and looking after its courses."""
