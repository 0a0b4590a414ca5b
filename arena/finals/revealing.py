"""Showing hidden finals to everyone, round by round or all at once."""

from django.db import transaction

from arena.accounts.models import User
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.finals import state
from arena.finals.formats import History, Placing

_Standings = tuple[History, list[Placing]]


def reveal_round(competition: Competition, actor: User, meant: int | None = None) -> None:
    """Shows the next hidden round. With the last one, the final standings appear too.

    `meant` is the round that the organiser takes to be next: a reveal cannot be taken back.
    """
    # The slow part comes before the lock.
    competition.refresh_from_db()
    foreseen = (
        _next_standings(competition) if competition.hide_results and competition.plan else None
    )
    with transaction.atomic():
        was = (competition.epoch, competition.revealed_rounds)
        competition.lock()
        is_unchanged = was == (competition.epoch, competition.revealed_rounds)
        _reveal_round(competition, actor, meant, foreseen if is_unchanged else None)


def _next_standings(competition: Competition) -> _Standings:
    history = state.history_of(competition).up_to(competition.revealed_rounds + 1)
    return history, state.format_of(competition).standings(history)


def _reveal_round(
    competition: Competition, actor: User, meant: int | None, foreseen: _Standings | None
) -> None:
    if not competition.hide_results:
        raise Refused("Nothing is hidden.")
    number, drawn = competition.revealed_rounds + 1, competition.rounds.count()
    if meant not in (None, number):
        raise Refused(f"Round {meant} is not the next to reveal. Nothing more was revealed.")
    if number >= drawn:
        if competition.status != Competition.Status.FINISHED:
            raise Refused(f"Round {number} has not ended yet.")
        reveal_all(competition, actor)
        return
    state.store_standings(competition, *(foreseen or _next_standings(competition)))
    competition.revealed_rounds = number
    competition.save(update_fields=["revealed_rounds"])
    competition.audit(actor, "reveal", f"Round {number}")


@transaction.atomic
def reveal_all(competition: Competition, actor: User) -> None:
    competition.lock()
    hiding = ["hide_results", "hide_practice"]
    if lifted := {name for name in hiding if getattr(competition, name)}:
        competition.lifted_by_reveal = sorted({*competition.lifted_by_reveal, *lifted})
        competition.hide_results = competition.hide_practice = False
        competition.revealed_rounds = 0
        competition.save(update_fields=[*hiding, "lifted_by_reveal", "revealed_rounds"])
        competition.audit(actor, "reveal", "Everything")
