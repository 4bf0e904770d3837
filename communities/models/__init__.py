from communities.models.community import CATALOGUE, Community
from communities.models.discussion import Post, Reading, Topic
from communities.models.membership import Membership
from communities.models.ownership import OwnershipRequest
from communities.models.rating import Rating
from communities.models.suggestion import Suggestion
from communities.models.survey import SurveyAnswer
from communities.models.vote import Vote

__all__ = [
    "CATALOGUE",
    "Community",
    "Membership",
    "OwnershipRequest",
    "Post",
    "Rating",
    "Reading",
    "Suggestion",
    "SurveyAnswer",
    "Topic",
    "Vote",
]
