"""Changes to people that hold in every realm. Callers check who may make them."""
