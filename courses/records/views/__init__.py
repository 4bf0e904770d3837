"""The pages of “My record”. Each shows only the viewer’s own, and none may be cached."""
