"""Online experiments: starting them, reading their results, and simulating them."""
