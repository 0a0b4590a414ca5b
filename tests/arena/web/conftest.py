import pytest
from django.test import Client

from arena.competitions import entering
from arena.competitions.models import Competition
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.matches.models import Pool
from arena.submissions.versions import conclude_check
from tests.arena.web.helpers import SOURCE


@pytest.fixture
def ladder(db):
    ensure_open_ladders()
    return open_ladder("no-thanks")


@pytest.fixture
def bot(ladder, owner):
    """The owner's bot, taken to have passed its check."""
    version = entering.enter_bot(owner, ladder, "careful", "bot.py", SOURCE, note="a private note")
    conclude_check(version, True, "", None)
    version.seats.get().match.delete()
    version.bot.refresh_from_db()
    return version.bot


@pytest.fixture
def cup(organiser):
    pools = {name: Pool.objects.create() for name in ("ladder", "finals")}
    cup = Competition.objects.create(
        slug="cup", name="Cup", game="no-thanks", players=4, team_size=2, **pools
    )
    cup.organisers.add(organiser)
    return cup


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
