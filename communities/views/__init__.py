"""The pages. Each parses the request, calls an action or a query, and renders."""
