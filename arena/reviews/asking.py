"""Choosing a review's games and queueing it. The caller checks that the player is the user's."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec
from django.db.models import Exists, OuterRef, Q

from arena import installed_games
from arena.accounts.models import User
from arena.competitions.models import Competition
from arena.errors import InvalidField, Refused
from arena.friendlies import quotas
from arena.matches import stored
from arena.matches.models import OPEN, Match, Replay, Seat
from arena.matches.queue import MatchSettings, create_match
from arena.reviews.access import watchable_matches
from arena.reviews.models import ChosenGame, Review
from arena.submissions.models import Version
from bots.judges.playouts import why_no_judge

MOST_GAMES = 40


def why_no_review(game_name: str, rules: int | None, version: Version | None) -> str:
    """Empty if it can have one. Play outside all competitions goes by the game's open ladder."""
    try:
        game = installed_games.get(game_name, rules)
    except Refused as refusal:
        return str(refusal)
    its_own = Competition.objects.filter(entries__bot=version.bot_id).first() if version else None
    competition = its_own or Competition.objects.open_ladders().filter(game=game_name).first()
    if competition and not competition.allow_reviews:
        return f"The organisers of {competition} have turned reviews off."
    return why_no_judge(game)


def players_among(seats: Sequence[Seat]) -> list[Seat]:
    """The first seat of each player. One version may have several."""
    firsts: dict[int | None, Seat] = {}
    for seat in seats:
        firsts.setdefault(seat.version_id, seat)
    return list(firsts.values())


def review_match(
    user: User, match: Match, own: Sequence[Seat], position: int | None, number: int | None
) -> Review:
    """Of the player at `position`, among the user's `own` seats: in game `number`, or in all."""
    seats = [seat for seat in own if position in (None, seat.position)]
    if len(players_among(seats)) != 1:
        choices = ", ".join(f"{seat.position} for {seat.label}" for seat in players_among(own))
        raise InvalidField("position", f"Choose whose play to review, by position: {choices}.")
    if not Replay.objects.filter(pk=match.pk).exists():
        why = "has expired" if match.status == Match.Status.FINISHED else "is not there yet"
        raise Refused(f"The replay of match {match.pk} {why}, so it cannot be reviewed.")
    if number is not None and not 1 <= number <= match.games:
        raise InvalidField("game", f"The match has games 1 to {match.games}.")
    version = seats[0].version
    positions = [seat.position for seat in own if seat.version == version]
    games = (game for game in _games_of(match, positions) if number in (None, game.number))
    scope = Review.Scope.MATCH if number is None else Review.Scope.GAME
    return _queue(user, match, version, scope, games)


def review_version(user: User, version: Version) -> Review:
    """Of its latest games that the user can watch."""
    seats = Seat.objects.filter(bot=version.bot_id, version=version).order_by("-match_id")
    kept = watchable_matches(user).filter(pk=OuterRef("match"), replay__isnull=False)
    recent = list(seats.filter(Exists(kept)).values_list("match", flat=True)[:MOST_GAMES])
    found = Match.objects.filter(pk__in=recent).order_by("-pk")
    # A check is played for faults, and stands in only until there is other play.
    if not (matches := list(found.exclude(kind=Match.Kind.CHECK) or found)):
        raise Refused(f"{version.label} has no game that you can watch. Play a challenge first.")
    games = (
        game
        for match in matches
        if match.rules == matches[0].rules
        for game in _games_of(match, [seat.position for seat in seats.filter(match=match)])
    )
    return _queue(user, matches[0], version, Review.Scope.VERSION, games)


def _games_of(match: Match, positions: list[int]) -> Iterator[ChosenGame]:
    for number, seats in enumerate(stored.outcomes(match).seats[:, positions].tolist(), 1):
        yield ChosenGame(match.pk, number, seats)


def _queue(
    user: User,
    latest: Match,
    version: Version | None,
    scope: Review.Scope,
    games: Iterator[ChosenGame],
) -> Review:
    """Asking again for the same games gives the review that there is, and costs no quota."""
    if why := why_no_review(latest.game, latest.rules, version):
        raise Refused(why)
    chosen = list(islice(games, MOST_GAMES))
    key = f"review:{user.pk}:{hashlib.sha256(msgspec.json.encode(chosen)).hexdigest()}"
    if earlier := Review.objects.filter(~Q(job__status=Match.Status.FAILED), job__key=key).first():
        return earlier
    requests = Match.objects.filter(requested_by=user, kind=Match.Kind.REVIEW)
    with quotas.within(quotas.REVIEWS, user, requests, Q(status__in=OPEN)):
        requests.filter(key=key, status=Match.Status.FAILED).update(key=None)
        settings = MatchSettings(latest.game, rules=latest.rules)
        job = create_match(Match.Kind.REVIEW, settings, [], 0, key=key, requested_by=user)
        fields = {"version": version, "scope": scope, "games": msgspec.to_builtins(chosen)}
        review, _ = Review.objects.get_or_create(job=job, defaults=fields)
        review.matches.set({game.match for game in chosen})
    return review
