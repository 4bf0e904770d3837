"""Offline evaluation of the personal methods, on the signals of a catalogue."""
