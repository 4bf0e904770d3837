from rest_framework import serializers

from commons.content.markdown import to_html
from commons.site.api import NamedPersonSerializer
from communities.models import Post
from communities.models.discussion import MAX_TITLE
from recommender.models.spam import MAX_POST


class TopicSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField(read_only=True, help_text="Empty once its first post is deleted.")
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    author = NamedPersonSerializer(read_only=True, allow_null=True)
    blocked = serializers.BooleanField(read_only=True, help_text="You have blocked its author.")
    pinned = serializers.BooleanField(required=False)
    locked = serializers.BooleanField(required=False)
    created = serializers.DateTimeField(read_only=True)
    last_posted = serializers.DateTimeField(read_only=True)
    replies = serializers.IntegerField(read_only=True)
    unread = serializers.IntegerField(read_only=True)


class NewTopicSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=MAX_TITLE)
    text = serializers.CharField(max_length=MAX_POST, trim_whitespace=False, help_text="Markdown.")


class PostSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    topic = serializers.IntegerField(source="topic_id", read_only=True)
    number = serializers.IntegerField(read_only=True, help_text="The opening post is 1.")
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    author = NamedPersonSerializer(read_only=True)
    blocked = serializers.BooleanField(read_only=True, help_text="You have blocked its author.")
    text = serializers.CharField(max_length=MAX_POST, trim_whitespace=False, help_text="Markdown.")
    html = serializers.SerializerMethodField()
    created = serializers.DateTimeField(read_only=True)
    edited = serializers.DateTimeField(read_only=True, allow_null=True)

    def get_html(self, post: Post) -> str:
        return to_html(post.text)


class TopicReadingSerializer(serializers.Serializer):
    seen = serializers.IntegerField(min_value=0, help_text="A post's number. It never goes back.")
    following = serializers.BooleanField(allow_null=True, help_text="False is muted.")
