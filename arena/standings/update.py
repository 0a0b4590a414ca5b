"""Counting finished matches, each exactly once, and counting them all again."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from copy import copy

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from arena import installed_games
from arena.matches.models import Match, Pool, Seat
from arena.standings import fitting, played
from arena.standings.ledger import Ledger
from arena.standings.models import ClassicTurn, Rating, RunningSums, Scale, TableRepeats
from arena.standings.voiding import Shift
from arena.submissions.models import Bot

# Bounds how long one transaction holds the lock.
_MATCHES_AT_ONCE = 200
# A ladder with more is counted again by the scheduler, a little in each step, and not in a request.
_MATCHES_IN_A_REQUEST = 1000
_REBUILDING_SECONDS = 0.2
_rebuilds: dict[int, Iterator[None]] = {}

_Change = Callable[[Scale], None]


def update_all() -> None:
    """The scheduler's step."""
    waiting = played.uncounted().filter(installed_games.playable())
    for pool_id in set(waiting.values_list("pool_id", flat=True)):
        _count(pool_id)
    for scale in _stale().filter(next_fit_at__lte=timezone.now()):
        fitting.refit(scale)


def update(pool: Pool) -> None:
    """Brings one pool's ratings up to date now."""
    _count_all(pool)
    if Scale.objects.filter(pool=pool, is_outdated=True).exists():
        rebuild(pool)
    if scale := _stale().filter(pool=pool).first():
        fitting.refit(scale)


def rebuild(pool: Pool) -> None:
    """Works all out again from the stored results, leaving out matches cancelled since."""
    for _ in _rebuilding(pool):
        pass


def recount(pool: Pool) -> None:
    """As `rebuild`, for fitted Elo, but what is too much for one step is left to the scheduler."""
    with _locked(pool.pk):
        for model in (Rating, RunningSums, TableRepeats):
            model.objects.filter(pool=pool).delete()
        pool.matches.update(counted=False)
    if _count(pool.pk) < _MATCHES_AT_ONCE:
        update(pool)


def set_k_factor(pool: Pool, k_factor: float | None) -> None:
    """Chooses classic Elo with this K, or fitted Elo, for past matches too."""
    if _scale(pool.pk).k_factor != k_factor:
        _revise(pool, lambda scale: setattr(scale, "k_factor", k_factor))


def pardon_faults(pool: Pool) -> None:
    """Voids the matches so far that a bot mostly faulted in, which ends every benching."""
    if last := pool.matches.order_by("pk").values_list("pk", flat=True).last():
        _shift(pool, lambda scale: setattr(scale, "pardoned_until", last))


def exclude(pool: Pool, bot: Bot) -> None:
    """Voids every match of the bot, for the others at its tables too."""
    _shift(pool, lambda scale: setattr(scale, "excluded", sorted({*scale.excluded, bot.pk})))


def include(pool: Pool, bot: Bot) -> None:
    _shift(pool, lambda scale: setattr(scale, "excluded", sorted({*scale.excluded} - {bot.pk})))


def _shift(pool: Pool, change: _Change) -> None:
    """As `_revise`, but reading only the matches that are concerned, where that is enough."""
    _count_all(pool)
    before = _scale(pool.pk)
    change(wanted := copy(before))
    if not before.is_outdated and (shift := Shift(before, wanted)).catch_up():
        with _locked(pool.pk) as scale:
            if _settings(scale) == _settings(before) and (ledger := shift.ledger()):
                change(scale)
                _replace(scale, ledger)
                return
    _revise(pool, change)


def _revise(pool: Pool, change: _Change) -> None:
    with _locked(pool.pk) as scale:
        change(scale)
        scale.is_outdated = True
        scale.save()
    if not is_long(pool):
        rebuild(pool)


def is_long(pool: Pool) -> bool:
    return pool.matches.filter(kind=Match.Kind.LADDER)[_MATCHES_IN_A_REQUEST:].exists()


def rebuild_outdated() -> None:
    """The scheduler's step. It goes on where the last one stopped."""
    outdated = {
        pool.pk: pool
        for pool in Pool.objects.filter(scale__is_outdated=True)
        if pool.matches.filter(installed_games.playable()).exists()
    }
    for pk in _rebuilds.keys() - outdated:
        del _rebuilds[pk]
    for pk, pool in outdated.items():
        # Taken out meanwhile, so that one which raises an error starts afresh.
        steps = _rebuilds.pop(pk, None) or _rebuilding(pool)
        stop_at = time.monotonic() + _REBUILDING_SECONDS / len(outdated)
        if any(time.monotonic() > stop_at for _ in steps):
            _rebuilds[pk] = steps


def _settings(scale: Scale) -> object:
    return scale.k_factor, scale.excluded, scale.pardoned_until


def _stale() -> QuerySet[Scale]:
    return Scale.objects.filter(fitted_revision__lt=F("revision"))


def _scale(pool_id: int) -> Scale:
    return Scale.objects.get_or_create(pool_id=pool_id)[0]


@contextmanager
def _locked(pool_id: int) -> Iterator[Scale]:
    with transaction.atomic():
        # The update takes the lock, and marks the fit as stale.
        while not Scale.objects.filter(pk=pool_id).update(revision=F("revision") + 1):
            _scale(pool_id)
        yield Scale.objects.get(pk=pool_id)


def _count_all(pool: Pool) -> None:
    while played.uncounted().filter(pool=pool).exists() and _count(pool.pk) == _MATCHES_AT_ONCE:
        pass


def _count(pool_id: int) -> int:
    with _locked(pool_id) as scale:
        waiting = played.uncounted().filter(pool_id=pool_id).order_by("id")
        match_ids = list(waiting.values_list("id", flat=True)[:_MATCHES_AT_ONCE])
        matches = list(played.read(match_ids, scale.excluded))
        ledger = Ledger(pool_id, scale.k_factor, scale.pardoned_until).load(matches)
        ledger.enter(matches)
        ledger.store()
        Match.objects.filter(pk__in=match_ids).update(counted=True)
        if scale.k_factor is not None:
            ClassicTurn.objects.bulk_create([ClassicTurn(match_id=pk) for pk in match_ids])
    return len(match_ids)


def _rebuilding(pool: Pool) -> Iterator[None]:
    """A long ladder takes a while, so this pauses now and then, with no lock held."""
    _count_all(pool)
    while True:
        began = _scale(pool.pk)
        ledger = Ledger(pool.pk, began.k_factor, began.pardoned_until)
        match_ids = played.in_order(played.counted_in(pool))
        is_whole = yield from _entering(began, ledger, match_ids)
        with _locked(pool.pk) as scale:
            if not is_whole or _settings(scale) != _settings(began):
                continue  # someone else changed them meanwhile
            seen = set(match_ids)
            since = [pk for pk in played.in_order(played.counted_in(pool)) if pk not in seen]
            ledger.enter(played.read(since, scale.excluded))
            _replace(scale, ledger)
            return


def _entering(began: Scale, ledger: Ledger, match_ids: list[int]) -> Generator[None, None, bool]:
    """False if a batch was not stored: the settings may come back, but it would stay missing."""
    has_elo_changes = began.is_outdated or began.k_factor is not None
    for first in range(0, len(match_ids), _MATCHES_AT_ONCE):
        batch = match_ids[first : first + _MATCHES_AT_ONCE]
        ledger.enter(played.read(batch, began.excluded))
        if has_elo_changes and not _replace_elo_changes(began, ledger, batch):
            return False
        yield
    return True


@transaction.atomic
def _replace_elo_changes(began: Scale, ledger: Ledger, match_ids: list[int]) -> bool:
    if _settings(Scale.objects.select_for_update().get(pk=began.pk)) != _settings(began):
        return False
    Seat.objects.filter(match__in=match_ids).exclude(elo_change=None).update(elo_change=None)
    ledger.store_elo_changes()
    if began.k_factor is None:
        ClassicTurn.objects.filter(match__in=match_ids).delete()
    return True


def _replace(scale: Scale, ledger: Ledger) -> None:
    changed = fitting.estimate(ledger)
    for model in (Rating, RunningSums, TableRepeats):
        model.objects.filter(pool_id=scale.pk).delete()
    ledger.store()
    fitting.store(changed)
    scale.fitted_revision, scale.is_outdated = scale.revision, False
    scale.save()
