"""The bot's own modules and frames, as opposed to those of the runner and of libraries."""

import ast
import functools
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType, ModuleType

_INSTALLED = [sys.prefix, *(str(Path(__file__).parents[2] / name) for name in ("arena", "bots"))]


class OwnCode:
    def __init__(self, entry: str) -> None:
        self.root = Path.cwd()
        self.entry = self.root / entry
        self._prefix = os.path.join(self.root, "")  # noqa: PTH118 (for the closing slash)
        # A debugger runs the bot where it lies, which may be beside a virtual environment.
        self._others = tuple(
            f"{folder}{os.sep}" for folder in _INSTALLED if folder.startswith(self._prefix)
        )

    def has(self, file: object) -> bool:
        if not isinstance(file, str):
            return False
        if file.startswith(self._prefix):
            return not file.startswith(self._others)
        # A bot that adds "lib" to sys.path has modules with relative names.
        return file.endswith(".py") and not os.path.isabs(file)  # noqa: PTH117 (for speed)

    def modules(self) -> dict[str, ModuleType]:
        """Those that are loaded."""
        return {
            name: module
            for name, module in list(sys.modules.items())
            if type(module) is ModuleType and self.has(vars(module).get("__file__"))
        }

    def frames(self) -> Iterator[FrameType]:
        """Those that are running, innermost first."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if self.has(frame.f_code.co_filename):
                yield frame
            frame = frame.f_back

    def is_calling(self, through: tuple[str, ...] = ()) -> bool:
        """Whether the bot itself called the runner, or called one of these modules that did."""
        return self.has(caller(through).f_code.co_filename)

    def would_survive(self, kind: type[BaseException]) -> bool:
        """Whether the bot would catch this exception, if it were raised now, and go on.

        Such a bot may be on a ladder with its fallback, so it must get no help that changes it.
        """
        names = {base.__name__ for base in kind.__mro__}
        return any(
            frame.f_lineno in lines and not names.isdisjoint(caught)
            for frame in self.frames()
            for lines, caught in _guards(frame.f_code.co_filename)
        )


def caller(through: tuple[str, ...] = ()) -> FrameType:
    """The innermost frame that is neither the runner's nor of one of these modules."""
    frame, skipped = sys._getframe(), ("bots.runner.", *through)
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith(skipped):
        frame = frame.f_back
    return frame


@functools.cache
def _guards(file: str) -> list[tuple[range, set[str]]]:
    """The stretches of lines where exceptions are caught, and the names of those exceptions."""
    try:
        tree = ast.parse(Path(file).read_bytes())
    except (OSError, SyntaxError):
        return []
    guards = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Try | ast.TryStar):
            kinds = [
                handler.type or ast.Name("BaseException")
                for handler in node.handlers
                if not _gives_up(handler.body[-1])
            ]
        elif isinstance(node, ast.With):
            kinds = [
                item.context_expr for item in node.items if "suppress" in _names(item.context_expr)
            ]
        else:
            continue
        lines = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        guards.append((lines, {name for kind in kinds for name in _names(kind)}))
    return guards


def _gives_up(last: ast.stmt) -> bool:
    return isinstance(last, ast.Raise) or (
        isinstance(last, ast.Expr) and not _names(last).isdisjoint({"exit", "quit"})
    )


def _names(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree)}
