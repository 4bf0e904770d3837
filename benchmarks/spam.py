"""Spam scores for the people of a video whose labels the site never sees."""

import csv
import io
import tempfile
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from .sites import Site, write_rows
from .timing import Figure

UNLABELLED = "Youtube03"
PEERS = {
    "word naive Bayes": make_pipeline(CountVectorizer(), MultinomialNB()),
    "character n-grams": make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(2, 5), sublinear_tf=True),
        LogisticRegression(C=10),
    ),
}


def run(data: Path | None) -> list[Figure]:
    if data is None:
        return []
    with (data / "comment-spam/posts.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    known = [row for row in rows if row["item"] != UNLABELLED]
    hidden = [row for row in rows if row["item"] == UNLABELLED]
    people = sorted({row["user"] for row in hidden})
    spammers = {row["user"] for row in hidden if row["spam"] == "1"}

    def auc(scores: dict[str, float]) -> float:
        return roc_auc_score([user in spammers for user in people], [scores[u] for u in people])

    with tempfile.TemporaryDirectory() as folder:
        site, posts = Site(Path(folder, "site")), Path(folder, "posts.csv")
        shown = [*known, *(row | {"spam": ""} for row in hidden)]
        write_rows(posts, [list(rows[0])], (list(row.values()) for row in shown))
        site.command("migrate")
        site.command("import_file", "posts", posts)
        printed = csv.DictReader(io.StringIO(site.command("score_spam")))
        ours = auc({row["user"]: float(row["score"]) for row in printed})

    figures = []
    for name, peer in PEERS.items():
        peer.fit([row["text"] for row in known], [row["spam"] == "1" for row in known])
        chances = peer.predict_proba([row["text"] for row in hidden])[:, 1]
        # In rising order, so that each person keeps their highest.
        theirs = {hidden[at]["user"]: chances[at] for at in chances.argsort()}
        job = f"AUC per user, comment-spam, beside {name}"
        figures.append(Figure(job, ours, auc(theirs), must=0.96, aim=0.98, unit=""))
    return figures
