import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

SEND = """
from celery import current_app
for number in range(20):
    current_app.send_task("count", [number])
"""
RECEIVE = """
from celery import current_app
queue = current_app.connection().SimpleQueue("celery", no_ack=True)
print(sum(queue.get(timeout=30).payload[0][0] for _ in range(60)), queue.qsize())
"""


def test_senders_that_start_together_lose_nothing_and_delivery_leaves_no_rows(site):
    site.environment["SOCIALSITE_DATA_DIR"] = str(site.folder / "odd; name? 100%")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: site.run("shell", "--no-imports", "-c", SEND), range(3)))

    assert site.run("shell", "--no-imports", "-c", RECEIVE) == f"{3 * sum(range(20))} 0\n"
    with closing(sqlite3.connect(site.folder / "odd; name? 100%" / "broker.sqlite3")) as broker:
        assert broker.execute("SELECT count(*) FROM kombu_message").fetchone() == (0,)
