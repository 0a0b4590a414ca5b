"""Sets the demo's competition up as an organiser and a class would. Workers play all its games."""

from datetime import timedelta

from django.utils import timezone

from arena.accounts.models import User
from arena.accounts.users import add_user
from arena.cli.demo.entrants import BOTS
from arena.competitions import configuring, entering, organisers
from arena.competitions.models import Competition
from arena.grading import assessments
from arena.lifecycle import control
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster

_DESCRIPTION = """\
A class has written bots for **No Thanks!**, and they meet in a knockout.

Sign in as `organiser` and open **Manage** to find out who copied, who submitted nothing, and who
passed. Then disqualify someone, or copy the competition and enter a bot of your own.
"""


def fill(practice_seconds: int) -> tuple[Competition, dict[str, str]]:
    """The competition, and the passwords of its organiser and one entrant."""
    organiser, password = add_user("organiser", operator=True)
    first, first_password = add_user("student01")
    others = [User.objects.create_user(f"student{n:02}") for n in range(2, len(BOTS) + 2)]
    competition = configuring.create_competition(
        organiser,
        slug="demo",
        name="Demo Cup",
        description=_DESCRIPTION,
        game="no-thanks",
        format=Competition.Format.KNOCKOUT,
        admission=Competition.Admission.ROSTER,
        spectators=True,
        max_entries=1,
        games_per_match=96,
    )
    rows = [f"{1000 + n},Student {n:02},student{n:02}" for n in range(1, len(BOTS) + 3)]
    roster = read_roster("\n".join(["Student ID,Name,Username", *rows]).encode())
    import_roster(competition, organiser, roster, preview=False)
    for student, (name, code) in zip([first, *others], BOTS.items(), strict=False):
        entering.enter_bot(student, competition, name, f"{name}.py", code.encode())

    starter = [bot for bot in assessments.possible_opponents(competition) if bot.name == "starter"]
    assessments.add_assessment(competition, organiser, "Beats the starter", starter, 50, games=48)
    organisers.announce(competition, organiser, "The practice ladder sets the seeding. Good luck!")
    if practice_seconds:
        deadline = timezone.now() + timedelta(seconds=practice_seconds)
        configuring.update_competition(competition, organiser, deadline=deadline)
    else:
        control.start(competition, organiser)
    return competition, {organiser.username: password, first.username: first_password}
