"""What the endpoints about a community start with."""

from rest_framework.views import APIView

from commons.accounts.models import User, account_of
from communities.models import Community
from recommender.models import Viewer


class Endpoint(APIView):
    @property
    def viewer(self) -> Viewer:
        return Viewer.of(self.request.user)

    @property
    def actor(self) -> User:
        return account_of(self.request)

    def community(self) -> Community:
        """The one that the path names."""
        return Community.objects.find(self.viewer, self.kwargs["slug"])
