from communities.models.community import CATALOGUE, Community
from communities.models.discussion import Post, Reading, Topic
from communities.models.membership import Membership
from communities.models.suggestion import Suggestion

__all__ = ["CATALOGUE", "Community", "Membership", "Post", "Reading", "Suggestion", "Topic"]
