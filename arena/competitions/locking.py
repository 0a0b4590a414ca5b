from django.db.models import F

from arena.competitions.models import Competition


def lock(competition: Competition) -> None:
    """Holds the competition's row until the transaction ends, and reads it afresh."""
    # SQLite ignores select_for_update, while an UPDATE locks on either database.
    Competition.objects.filter(pk=competition.pk).update(paused=F("paused"))
    competition.refresh_from_db()
