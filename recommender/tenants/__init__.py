"""A third party's catalogue as a whole: its settings, its keys and its removal."""
