"""Turns Markdown and source code into HTML that is safe to put in a page."""

from html import escape

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

# Colouring runs in the web process on strangers' text, so it gets a small, known job.
_LANGUAGES = {"python", "diff", "json"}
_MOST_COLOURED = 60_000
_LONGEST_COLOURED_LINE = 500


def render_code(text: str, language: str = "python", *, numbered: bool = False) -> SafeString:
    too_big = len(text) > _MOST_COLOURED or any(
        len(line) > _LONGEST_COLOURED_LINE for line in text.split("\n")
    )
    if language not in _LANGUAGES or too_big:
        return mark_safe(f'<pre class="code">{escape(text)}</pre>')
    lexer = get_lexer_by_name(language, stripnl=False)
    lines = highlight(text, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")
    if numbered:
        width = len(str(len(lines)))
        lines = [
            f'<span class="linenos">{number:{width}}</span>{line}'
            for number, line in enumerate(lines, 1)
        ]
    return mark_safe('<pre class="code">' + "\n".join(lines) + "</pre>")


_MARKDOWN = MarkdownIt(
    "js-default", {"highlight": lambda text, language, _: render_code(text, language)}
).disable("image")


def render_markdown(text: str) -> SafeString:
    """HTML in the text stays text. Headings start at the second level, below the page's own."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"
    html = nh3.clean(
        _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}),
        attributes={"a": {"href", "title"}, "ol": {"start"}, "pre": {"class"}, "span": {"class"}},
        url_schemes={"http", "https", "mailto"},
    )
    html = html.replace("<table>", '<div class="table-wrap"><table>')
    return mark_safe(html.replace("</table>", "</table></div>"))
