"""Every write. What is done to one catalogue is in `recommender.tenants`."""
