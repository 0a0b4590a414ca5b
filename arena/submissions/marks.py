"""Marks on a version: that it holds compiled code, or is just a house bot."""

from typing import Any

from arena import installed_games
from arena.submissions.models import Bot
from bots.house.copies import original_of
from bots.submission import Submission
from bots.submission.compiled import compiled_files


def marks_of(bot: Bot, submission: Submission) -> dict[str, Any]:
    """Fields of `Version`."""
    game = None if bot.is_house else installed_games.find(bot.game)
    return {
        "is_compiled": bool(compiled_files(submission)),
        "house_bot": (original_of(game, submission) or "") if game else "",
    }
