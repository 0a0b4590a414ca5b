from arena.competitions.models import Competition


def lock(competition: Competition) -> None:
    """Holds the competition's row until the transaction ends, and reads it afresh."""
    competition.refresh_from_db(from_queryset=Competition.objects.select_for_update(no_key=True))
