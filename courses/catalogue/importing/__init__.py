"""Reading and writing registrars’ files."""
