"""Tags: adding and finding them, and suggesting and predicting them."""
