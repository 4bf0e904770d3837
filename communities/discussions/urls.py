from django.urls import include, path

from communities.discussions import api, voting_api
from communities.discussions.views import moderating, reading, voting, writing

# The addresses of topics and posts name no community, so they outlast a merge.
one_topic = [
    path("", reading.topic, name="topic"),
    path("unread/", reading.unread, name="first-unread"),
    path("follow/", reading.follow, name="follow-topic"),
    path("rate/", voting.rate, name="rate-topic"),
    path("reply/", writing.reply, name="reply"),
    path("mark/", moderating.mark, name="mark-topic"),
    path("delete/", moderating.delete_topic, name="delete-topic"),
]

one_post = [
    path("", reading.post, name="post"),
    path("edit/", writing.edit, name="edit-post"),
    path("delete/", moderating.delete_post, name="delete-post"),
    path("report/", moderating.report, name="report-post"),
]

endpoints = [
    path("communities/<slug:slug>/topics/", api.Topics.as_view()),
    path("communities/<slug:slug>/reports/", api.CommunityReports.as_view()),
    path("topics/<int:topic_id>/", api.OneTopic.as_view()),
    path("topics/<int:topic_id>/posts/", api.Posts.as_view()),
    path("topics/<int:topic_id>/reading/", api.TopicReading.as_view()),
    path("topics/<int:topic_id>/rating/", voting_api.TopicRating.as_view()),
    path("me/topics/", voting_api.TopicsForYou.as_view()),
    path("posts/<int:post_id>/", api.OnePost.as_view()),
    path("posts/<int:post_id>/report/", api.ReportPost.as_view()),
]

urlpatterns = [
    path("discussions/", voting.for_you, name="topics-for-you"),
    path("c/<slug:slug>/discussions/", reading.topics, name="topics"),
    path("c/<slug:slug>/discussions/new/", writing.start, name="new-topic"),
    path("c/<slug:slug>/discussions/read/", reading.read_all, name="read-topics"),
    path("c/<slug:slug>/manage/reports/", moderating.reports, name="community-reports"),
    path("topics/<int:topic_id>/", include(one_topic)),
    path("posts/<int:post_id>/", include(one_post)),
    path("posts/preview/", writing.preview, name="preview-post"),
    path("api/v1/", include(endpoints)),
]
