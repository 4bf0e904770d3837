import re
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    html = MarkdownIt("gfm-like").render(page.read_text())
    for url in map(urlsplit, re.findall(r'<(?:a href|img src)="([^"]*)"', html)):
        if not url.scheme:
            yield (page.parent / url.path).resolve() if url.path else page, url.fragment


def anchors(page):
    """As GitHub makes them."""
    tokens = MarkdownIt().parse(page.read_text())
    headings = (tokens[i + 1] for i, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = [
        f"{page.name} -> {target.name}#{anchor}"
        for page in [*ROOT.glob("*.md"), *MANUAL]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_readme_leads_to_every_page_of_the_manual():
    assert MANUAL
    assert set(MANUAL) - {target for target, _anchor in links(ROOT / "README.md")} == set()
