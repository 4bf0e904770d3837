import pytest

from commons.content.markdown import to_html

REL = 'rel="nofollow ugc noopener noreferrer"'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<b onclick=x>a</b>", "&lt;b onclick=x&gt;a&lt;/b&gt;"),
        ("[a](javascript:x)", "[a](javascript:x)"),
        ("[a](https://example.org)", f'<a href="https://example.org" {REL}>a</a>'),
        ("https://example.org", f'<a href="https://example.org" {REL}>https://example.org</a>'),
        ("![a](https://example.org/a.png)", f'<a href="https://example.org/a.png" {REL}>a</a>'),
        ("[![a](/a.png)](/b)", f'<a href="/b" {REL}>a</a>'),
        ("setup.py", "setup.py"),
        ("one\ntwo", "one<br>\ntwo"),
    ],
)
def test_text_becomes_safe_html(text, html):
    assert to_html(text) == f"<p>{html}</p>\n"


def test_a_heading_stays_out_of_the_outline():
    assert to_html("# Big") == '<p class="heading">Big</p>\n'


def test_a_short_text_cannot_become_a_huge_table():
    text = "|a" * 1500 + "\n" + "|-" * 1500 + "\n" + "x\n" * 1900
    assert len(to_html(text)) < 3 * len(text)
