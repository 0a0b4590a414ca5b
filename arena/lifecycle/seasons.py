"""Copying a competition for its next season."""

from typing import Any

import msgspec
from django.conf import settings as site
from django.db import transaction

from arena.accounts.models import User
from arena.competitions import configuring
from arena.competitions.house_bots import house_entries
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.grading import assessments
from arena.grading.models import MOST_GAMES, Marking
from arena.grading.rank_points import set_rank_points
from arena.submissions.models import LONGEST_NAME, Bot
from arena.submissions.versions import uploaded_data


@transaction.atomic
def copy_competition(
    source: Competition, actor: User, **settings: Any
) -> tuple[Competition, list[str]]:
    """The same settings, organisers and grading, with no dates, people or entries.

    Also returns a sentence for each thing that could not be copied.
    """
    kept = {name: getattr(source, name) for name in configuring.SETTINGS}
    kept |= dict.fromkeys(source.lifted_by_reveal, True) | {"opens_at": None, "deadline": None}
    kept["limits"] = msgspec.structs.asdict(source.limits_in_force)
    withdrawn = [name for name in source.packages if name not in site.ARENA_BOT_PACKAGES]
    kept["packages"] = [name for name in source.packages if name not in withdrawn]
    copy = configuring.create_competition(actor, **kept | settings)
    copy.organisers.add(*source.organisers.filter(is_active=True))
    left_out = [
        f"The package {name} was not copied: it is no longer offered." for name in withdrawn
    ]
    left_out += _copy_grading(source, copy, actor)
    copy.audit(actor, "copy", " ".join([f"Copied from {source.slug}.", *left_out]))
    return copy, left_out


def _copy_grading(source: Competition, copy: Competition, actor: User) -> list[str]:
    house, left_out = house_entries(copy), []
    successors = {
        entry.bot_id: house[name].bot
        for name, entry in house_entries(source).items()
        if name in house
    }
    used = {pk for assessment in source.assessments.all() for pk in assessment.opponents}
    for bot in assessments.references(source):
        if bot.pk in used or not bot.retired_at:
            try:
                successors[bot.pk] = _copy_reference(bot, copy, actor)
            except Refused as refusal:
                left_out.append(f"The reference bot {bot.name} was not copied. {refusal}")
    for each in source.assessments.all():
        if not successors.keys() >= set(each.opponents):
            left_out.append(f"The assessment {each} was not copied: an opponent is missing.")
            continue
        opponents = [successors[pk] for pk in each.opponents]
        kept = {name: getattr(each, name) for name in assessments.CHANGEABLE}
        games = min(each.games, MOST_GAMES)
        assessments.add_assessment(copy, actor, opponents=opponents, games=games, **kept)
    if (marking := Marking.of(source)).rank_possible:
        set_rank_points(copy, actor, marking.bands, marking.first_place, marking.last_place)
    return left_out


def _copy_reference(bot: Bot, copy: Competition, actor: User) -> Bot:
    version, name = bot.playing or bot.versions.latest("number"), bot.name
    # In earlier releases, two organisers could give their reference bots one name.
    if assessments.references(copy).filter(name__iexact=name).exists():
        suffix = f"-{bot.pk}"
        name = name[: LONGEST_NAME - len(suffix)] + suffix
    data = uploaded_data(version)
    return assessments.add_reference(
        copy, actor, name, version.filename, data, version.entry_file
    ).bot
