from arena.accounts.models import User
from arena.competitions.models import AuditEvent, Competition


def record(competition: Competition, actor: User | None, action: str, text: str = "") -> AuditEvent:
    """Adds to the audit log. With no actor, it was the scheduler."""
    return AuditEvent.objects.create(competition=competition, actor=actor, action=action, text=text)
