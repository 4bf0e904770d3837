"""Reports of what people wrote, and suspension from the whole site."""
