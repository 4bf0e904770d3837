"""The text of discussions, as the engine indexes it. Communities are items, which it has."""

from communities.models import Post, Topic
from recommender.search import Index

TOPICS = Index("topic", Topic, title=("title",))
POSTS = Index("post", Post, text=("text",))
