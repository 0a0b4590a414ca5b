"""Showing hidden finals to everyone, round by round or all at once."""

from django.db import transaction

from arena.accounts.models import User
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.finals import state


@transaction.atomic
def reveal_round(competition: Competition, actor: User) -> None:
    """Shows the next hidden round. With the last one, the final standings appear too."""
    competition.lock()
    if not competition.hide_results:
        raise Refused("Nothing is hidden.")
    number, drawn = competition.revealed_rounds + 1, competition.rounds.count()
    if number >= drawn:
        if competition.status != Competition.Status.FINISHED:
            raise Refused(f"Round {number} has not ended yet.")
        reveal_all(competition, actor)
        return
    history = state.history_of(competition).up_to(number)
    state.store_standings(competition, history, state.format_of(competition).standings(history))
    competition.revealed_rounds = number
    competition.save(update_fields=["revealed_rounds"])
    competition.audit(actor, "reveal", f"Round {number}")


@transaction.atomic
def reveal_all(competition: Competition, actor: User) -> None:
    competition.lock()
    if competition.hide_results or competition.hide_practice:
        competition.hide_results = competition.hide_practice = False
        competition.revealed_rounds = 0
        competition.save(update_fields=["hide_results", "hide_practice", "revealed_rounds"])
        competition.audit(actor, "reveal", "Everything")
