"""Staff reports on what experiments leave open, and the survey behind one of them."""
