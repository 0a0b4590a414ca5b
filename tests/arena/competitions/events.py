"""Small competitions for tests, with bots whose order is known."""

import hashlib
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions import configuring, entering
from arena.competitions.models import Competition
from arena.finals import rankings
from arena.finals.archive.reading import open_archive
from arena.finals.archive.verifying import verify
from arena.finals.archive.writing import archive_chunks
from arena.lifecycle import control
from arena.matches import queue
from arena.matches.models import Match
from arena.submissions.versions import conclude_check

ANYONE = AnonymousUser()
CAREFUL = b"def act(view):\n    return 'take' if view.card - view.pot <= 12 else 'pass'\n"
GREEDY = b"def act(view):\n    return 'take'\n"
CRASHING = b"def act(view):\n    raise ValueError('no')\n"


def create(organiser, format="round-robin", **settings):
    usual = {"slug": "cup", "name": "Cup", "game": "no-thanks", "players": 3, "games_per_match": 6}
    competition = configuring.create_competition(organiser, format=format, **usual | settings)
    competition.seed = hashlib.sha256(competition.slug.encode()).digest()
    competition.save(update_fields=["seed"])
    return competition


def person(name):
    return User.objects.get_or_create(username=name)[0]


def enter(competition, user, source=CAREFUL, name="bot"):
    """An entry whose check is taken as passed."""
    user = person(user) if isinstance(user, str) else user
    version = entering.enter_bot(user, competition, name, "bot.py", source)
    pass_check(version)
    return version.bot.entry


def pass_check(version, ok=True):
    queue.cancel(Match.objects.filter(kind=Match.Kind.CHECK, seats__version=version))
    conclude_check(version, ok, "", 0.001)


def with_entries(organiser, format, sources, **settings):
    competition = create(organiser, format, **settings)
    entries = [enter(competition, f"student{n:02}", code) for n, code in enumerate(sources, 1)]
    return competition, entries


def finished(organiser, run_jobs, format, sources, **settings):
    competition, entries = with_entries(organiser, format, sources, **settings)
    play_out(competition, run_jobs)
    return competition, [fresh(entry) for entry in entries]


def play_out(competition, run_jobs):
    if competition.status == Competition.Status.OPEN:
        control.start(competition, None)
    run_jobs(until=lambda: fresh(competition).status == Competition.Status.FINISHED)


def fresh(*rows):
    for row in rows:
        row.refresh_from_db()
    return rows[0]


def hours(count):
    return timezone.now() + timedelta(hours=count)


def pass_deadline(competition):
    Competition.objects.filter(pk=competition.pk).update(deadline=hours(-1))
    fresh(competition)


def rows(competition, user=ANYONE):
    return rankings.standings(fresh(competition), user).rows


def order(competition, user=ANYONE):
    return [row.entry for row in rows(competition, user)]


def save_archive(competition, folder):
    path = folder / "archive.zip"
    path.write_bytes(b"".join(archive_chunks(competition, ANYONE)))
    return path


def verified(competition, folder):
    with open_archive(save_archive(competition, folder)) as archive:
        return verify(archive, competition.seed_hash)
