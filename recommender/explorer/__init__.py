"""A map of a catalogue that people steer. Its results come from `recommend`, like any list."""
