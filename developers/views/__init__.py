"""The developers’ pages, and staff’s page for approving them."""
