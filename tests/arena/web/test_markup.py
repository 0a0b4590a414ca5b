from html import unescape

import pytest
from django.utils.html import strip_tags

from arena.web.markup import render_code, render_markdown


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![x](https://example.org/tracker.png)",
        "[x](javascript:alert(1))",
        "[x](data:text/html,hello)",
        "```python\n</pre><script>\n```",
        '```"><script>\nx\n```',
        "| a |\n|--:|\n| 1 |",
    ],
)
def test_markdown_gives_no_script_image_or_inline_style(text):
    html = render_markdown(text)
    for danger in ("<script", "<img", 'href="javascript', 'href="data', "style="):
        assert danger not in html


def test_markdown_keeps_links_tables_and_code():
    html = render_markdown(
        "# Title\n[a](/b)\n\n| c |\n|---|\n| d |\n\n```python\ndef e(): ...\n```"
    )
    for part in ("<h2>Title", 'href="/b"', "<td>d</td>", '<span class="k">def</span>'):
        assert part in html


@pytest.mark.parametrize("text", ["\n\nx = '<b>'\n\ty = 1", "<b>" * 300, "x = '<b>'\n" * 7000])
def test_code_reads_as_it_was_written_whether_coloured_or_not(text):
    html = render_code(text)
    assert "<b>" not in html
    assert unescape(strip_tags(html)) == text
