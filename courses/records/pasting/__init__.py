"""Reading a transcript that a student pastes or uploads."""
