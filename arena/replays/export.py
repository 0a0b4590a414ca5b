"""The viewer and some games as one HTML file that needs no site and no network."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from markdown_it import MarkdownIt

import games
from arena.replays.frames import MOST_MOVES, animation_of
from arena.replays.insights import Private, insights_of
from bots.match import LogEntry
from games.records import Record

MOST_GAMES = 50

_ASSETS = Path(__file__).parent / "static" / "viewer"
_STYLES = ("file.css", "table.css", "replay.css")
_IMPORT = re.compile(r'^import [^;]* from "\./(\w+\.js)";\n', re.MULTILINE)
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src '{style_hash}'; script-src '{script_hash}'">
<title>{title} · Bot Arena</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main>
<h1>{title} <small>Bot Arena</small></h1>
{rules}
<arena-replay data-mode="page" data-games="{games}" data-number="1"></arena-replay>
<noscript>This replay needs JavaScript.</noscript>
</main>
{animations}
<script type="module">{script}</script>
</body>
</html>
"""


def write_html(
    records: Sequence[Record],
    path: Path,
    logs: Mapping[str, Sequence[LogEntry]] | None = None,
    move_times: Sequence[bytes] | None = None,
) -> int:
    """Writes the first `MOST_GAMES` games, or fewer if they are very long. Returns how many.

    `logs` are by bot label. The file shows them, with those bots' views and times.
    """
    animations: list[str] = []
    played: dict[tuple[str, int], games.Game] = {}
    moves = 0
    for number, record in enumerate(records[:MOST_GAMES]):
        moves += len(record.actions)
        if animations and moves > MOST_MOVES:
            break
        animation = animation_of(record)
        own = {seat: logs[bot] for seat, bot in enumerate(record.bots) if logs and bot in logs}
        private = Private(number, own, move_times[number] if move_times else b"")
        animation.insights = insights_of(record, animation, private)
        # As ASCII without "<", no name or log can end the element or upset the encoding.
        data = json.dumps(msgspec.to_builtins(animation), separators=(",", ":")).replace(
            "<", "\\u003c"
        )
        animations.append(f'<script type="application/json" id="game-{number + 1}">{data}</script>')
        played[record.game, record.rules] = games.get(record.game, record.rules)
    style = "".join((_ASSETS / name).read_text(encoding="utf-8") for name in _STYLES)
    script = "".join(_modules("replay.js", set()))
    page = _PAGE.format(
        title=html.escape(" · ".join(sorted({game.title for game in played.values()}))),
        rules="\n".join(_rules(game, played) for game in played.values()),
        games=len(animations),
        animations="\n".join(animations),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )
    path.write_text(page, encoding="utf-8", newline="\n")
    return len(animations)


def _rules(game: games.Game, played: Iterable[tuple[str, int]]) -> str:
    """The file has no site to link to, so it holds the rules itself."""
    page = MarkdownIt("js-default").disable("image").render(game.rules_page())
    has_others = any(name == game.name and rules != game.rules for name, rules in played)
    version = f", version {game.rules}" * has_others
    summary = f"<summary>Rules of {html.escape(game.title)}{version}</summary>"
    return f'<details class="rules">{summary}{page}</details>'


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A module after all that it imports. They share one scope, so their top names must differ."""
    if name not in seen:
        seen.add(name)
        source = (_ASSETS / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _IMPORT.sub("", source)


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
