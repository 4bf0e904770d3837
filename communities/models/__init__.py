from communities.models.community import CATALOGUE, Community
from communities.models.membership import Membership

__all__ = ["CATALOGUE", "Community", "Membership"]
