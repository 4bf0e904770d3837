"""How form fields are drawn."""

from django_bootstrap5 import renderers


class FieldRenderer(renderers.FieldRenderer):
    def get_server_side_validation_classes(self) -> str:
        """Marks only mistakes. Bootstrap's green tick would praise a wrong password."""
        return "is-invalid" if self.field_errors else ""
