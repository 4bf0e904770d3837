from communities.models.community import CATALOGUE, Community
from communities.models.membership import Membership
from communities.models.suggestion import Suggestion

__all__ = ["CATALOGUE", "Community", "Membership", "Suggestion"]
