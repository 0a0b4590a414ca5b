"""How often the similarity report finds a disguised copy, and how often it reports strangers.

The standard library's modules of a bot's size stand in for entries that were written apart.
"""

import ast
import platform
import random
import sysconfig
from collections.abc import Callable
from pathlib import Path

from arena.fairplay.fingerprints import fingerprint
from arena.fairplay.overlap import overlaps

_Disguise = Callable[[ast.Module, random.Random], None]


def _rename(tree: ast.Module, rng: random.Random) -> None:
    """Gives new names to variables, parameters, functions and classes, and new constants."""
    nodes = list(ast.walk(tree))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names = {name: f"n{rng.getrandbits(40)}" for name in sorted(own | defined)}
    for node in nodes:
        for field in ("id", "arg", "name", "attr"):
            if (name := getattr(node, field, None)) in (defined if field == "attr" else names):
                setattr(node, field, names[str(name)])
        if isinstance(node, ast.Constant) and type(node.value) is int:
            node.value += 1


def _reorder(tree: ast.Module, rng: random.Random) -> None:
    for block in _blocks(tree):
        rng.shuffle(block)


def _rewrite_a_third(tree: ast.Module, rng: random.Random) -> None:
    for block in _blocks(tree):
        for index, statement in enumerate(block):
            if not hasattr(statement, "body") and rng.random() < 1 / 3:
                terms = " ".join(f"{rng.choice('abc')} {rng.choice('+-*/%')}" for _ in range(4))
                block[index] = ast.parse(f"x = {terms} 1").body[0]


def _blocks(tree: ast.Module) -> list[list[ast.stmt]]:
    bodies = (getattr(node, "body", None) for node in ast.walk(tree))
    return [body for body in bodies if isinstance(body, list)]


def _is_found(source: str, disguises: list[_Disguise]) -> bool:
    tree, rng = ast.parse(source), random.Random(source)
    for disguise in disguises:
        disguise(tree, rng)
    return bool(overlaps([fingerprint({"": text}) for text in (source, ast.unparse(tree))]))


def main() -> None:
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py"))
    sources = [path.read_text("utf-8") for path in paths if 3000 < path.stat().st_size < 30_000]
    rows: dict[str, list[_Disguise]] = {
        "Renamed, with new constants and layout": [_rename],
        "And every block shuffled": [_rename, _reorder],
        "And a third of the simple statements replaced": [_rename, _reorder, _rewrite_a_third],
    }
    print(f"| Modules of Python {platform.python_version()} | Reported |\n|---|---|")
    for name, disguises in rows.items():
        found = sum(_is_found(source, disguises) for source in sources)
        print(f"| {name} | {found} of {len(sources)} |")
    strangers = overlaps([fingerprint({"": source}) for source in sources])
    pairs = len(sources) * (len(sources) - 1) // 2
    print(f"| Pairs of different modules | {len(strangers)} of {pairs:,} |")


if __name__ == "__main__":
    main()
