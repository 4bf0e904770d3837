"""The pages and endpoints that draw on several parts: browsing, a course, a comparison."""
