"""Reading and writing the files of every kind, for every catalogue."""
