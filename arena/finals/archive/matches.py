"""Checking one match's records against its seed and the rules."""

from collections.abc import Sequence

import numpy as np

from arena.finals.archive.manifest import Manifest
from arena.finals.formats.history import Games, Plan
from bots import repeats, seating
from games import Game, IllegalAction
from games.records import Record, RecordError, final_ranks, read, replay


class Mismatch(Exception):
    """The archive does not show what it claims."""


def checked_games(
    manifest: Manifest, game: Game, seated: Sequence[int], seed: bytes, data: bytes
) -> Games:
    """The match's results, as the rules give them."""
    plan = manifest.plan
    try:
        records = read(data)
    except RecordError as error:
        raise Mismatch(str(error)) from None
    opening = game.opening_length(manifest.options)
    fingerprints = repeats.all_or_none(
        repeats.fingerprint(record, opening, seating.seating(seed, plan.players, number))
        for number, record in enumerate(records)
    )
    if len(records) != plan.games and not _may_have_stopped(plan, fingerprints):
        raise Mismatch(f"It has {len(records)} games, not {plan.games}.")
    shape = (len(records), plan.players)
    games = Games(
        np.zeros(shape),
        np.zeros(shape, np.int64),
        np.zeros(shape, np.bool_),
        seating.block_size(game, plan.players, manifest.options),
        fingerprints,
    )
    for number, record in enumerate(records):
        positions = list(seating.seating(seed, plan.players, number))
        labels = [manifest.players[seated[position]].label for position in positions]
        try:
            if [label.partition("#")[0] for label in record.bots] != labels:
                raise Mismatch("The bots are not in the seats that the seed gives them.")
            deal = seating.deal(seed, game, plan.players, manifest.options, number)
            _check_deal(manifest, game, record, deal)
            state = replay(record, game)
        except (Mismatch, RecordError) as error:
            raise Mismatch(f"Game {number + 1}: {error}") from None
        games.scores[number, positions] = state.scores()
        games.ranks[number, positions] = final_ranks(state, record.faults)
        games.faulted[number, [positions[fault.seat] for fault in record.faults]] = True
    return games


def _may_have_stopped(plan: Plan, fingerprints: Sequence[repeats.Fingerprint] | None) -> bool:
    """A match ends once it only repeats itself, and the next at that table is one cycle."""
    cycle = seating.balanced_games(plan.players)
    if not fingerprints or len(fingerprints) > plan.games or len(fingerprints) % cycle:
        return False
    repeated = len(fingerprints) - len(set(fingerprints))
    return len(fingerprints) == cycle or repeated >= repeats.ENOUGH_REPEATS


def _check_deal(manifest: Manifest, game: Game, record: Record, deal: bytes) -> None:
    state = game.start(manifest.plan.players, manifest.options, deal)
    table = (game.name, game.rules, state.players, state.options)
    options = game.recorded_options(record.options)
    # An option that the game has gained since is missing, and must be at its default.
    options = {**game.setup(state.players), **options}
    if (record.game, record.rules, record.players, options) != table:
        raise Mismatch("It is not the competition's game, table size and options, or its rules.")
    opening = game.opening_moves(state)
    if record.actions[: len(opening)] != opening:
        raise Mismatch("The opening is not the one that the seed gives.")
    try:
        # What is shuffled later in a game can depend on how it has been played.
        for action in record.actions:
            state.apply(action)
    except IllegalAction as error:
        if state.shuffles == record.shuffles[: len(state.shuffles)]:
            raise Mismatch(str(error)) from None
    if state.shuffles != record.shuffles[: len(state.shuffles)]:
        raise Mismatch("The deal is not the one that the seed gives.")
