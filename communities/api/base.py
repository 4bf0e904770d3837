"""What the endpoints about a community start with."""

from commons.accounts.api.base import AccountView
from communities.models import Community


class Endpoint(AccountView):
    def community(self) -> Community:
        """The one that the path names."""
        return Community.objects.find(self.viewer, self.kwargs["slug"])
