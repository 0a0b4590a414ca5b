"""Whether a bot's code shows that it keeps nothing from one game to the next.

Such a bot has only functions and unchangeable constants, and imports nothing with a state of its
own but `random`, which is seeded again for each game. In doubt the answer is no. It guards against
accidents and not against tricks, so it may decide how a match is played, but never what is safe.
It parses the code, so it is for local commands only.
"""

import ast
import warnings
from collections.abc import Collection

from bots import house
from bots.submission import Submission
from games import Game

_MOST_BYTES = 200_000
_STATELESS_MODULES = {
    *("__future__", "bisect", "collections", "copy", "fractions", "games", "heapq"),
    *("itertools", "math", "random", "statistics", "typing"),
}
# Ways to a module's variables, to files, to addresses, and to the entropy of the whole process.
_STATEFUL_NAMES = {
    *("globals", "locals", "vars", "getattr", "setattr", "delattr", "eval", "exec", "compile"),
    *("open", "id", "sys", "Random", "SystemRandom", "seed"),
}
_MAKERS_OF_CONSTANTS = {"float", "frozenset", "int", "len", "max", "min", "range", "tuple"}
_SCRIPT_TEST = "__name__ == '__main__'"


def is_forgetful(game: Game, submission: Submission) -> bool:
    files = submission.files
    if _is_built_in_expert(game, submission):
        return True
    if sum(map(len, files.values())) > _MOST_BYTES or not all(n.endswith(".py") for n in files):
        return False
    modules = _STATELESS_MODULES | {name.removesuffix(".py") for name in files}
    try:
        return all(_is_stateless(parse(source), modules) for source in files.values())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def parse(source: bytes) -> ast.Module:
    """Without the warnings, which the bot's own log has."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _is_built_in_expert(game: Game, submission: Submission) -> bool:
    """It keeps notes, but only on the game in hand."""
    has_one = not game.house_folder and "expert" in house.names(game)
    return has_one and submission == house.submission(game, "expert")


def _is_stateless(module: ast.Module, modules: Collection[str]) -> bool:
    body = [statement for statement in module.body if not _is_for_scripts(statement)]
    nodes = [node for statement in body for node in ast.walk(statement)]
    redefined = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    return (
        not redefined & _MAKERS_OF_CONSTANTS
        and all(map(_leaves_no_state, body))
        and not any(_may_reach_state(node, modules) for node in nodes)
    )


def _is_for_scripts(statement: ast.stmt) -> bool:
    is_plain_if = isinstance(statement, ast.If) and not statement.orelse
    return is_plain_if and ast.unparse(statement).startswith(f"if {_SCRIPT_TEST}:")


def _leaves_no_state(statement: ast.stmt) -> bool:
    """For a statement at the top level."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return True
        case ast.FunctionDef(decorator_list=[], args=arguments):
            return all(map(_is_constant, [*arguments.defaults, *arguments.kw_defaults]))
        case ast.Expr(value=value) | ast.Assign(value=value) | ast.AnnAssign(value=value):
            return _is_constant(value)
    return False


def _is_constant(value: ast.expr | None) -> bool:
    match value:
        case None | ast.Constant() | ast.Name():
            return True
        case ast.Attribute(value=part) | ast.UnaryOp(operand=part):
            return _is_constant(part)
        case ast.BinOp(left=left, right=right):
            return _is_constant(left) and _is_constant(right)
        case ast.Tuple(elts=parts):
            return all(map(_is_constant, parts))
        case ast.Call(func=ast.Name(id=name), args=parts, keywords=[]):
            return name in _MAKERS_OF_CONSTANTS and all(map(_is_constant, parts))
    return False


def _may_reach_state(node: ast.AST, modules: Collection[str]) -> bool:
    match node:
        case ast.Global() | ast.Attribute(ctx=ast.Store() | ast.Del()):
            return True
        case ast.Import(names=names):
            return any(each.name.partition(".")[0] not in modules for each in names)
        case ast.ImportFrom(module=module, level=level):
            return bool(level) or (module or "").partition(".")[0] not in modules
        case ast.Attribute(attr=name) | ast.alias(name=name):
            return name in _STATEFUL_NAMES or name.startswith("_")
        case ast.Name(id=name):
            return name in _STATEFUL_NAMES or name.startswith("__")
    return False
