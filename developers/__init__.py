"""Members who use the engine for catalogues of their own, and the staff who approve them."""
