from arena.competitions.models.competition import Announcement, AuditEvent, Competition
from arena.competitions.models.entry import Entry, Member, Team, new_code
from arena.competitions.models.restart import EarlierLadder, Recheck

__all__ = [
    "Announcement",
    "AuditEvent",
    "Competition",
    "EarlierLadder",
    "Entry",
    "Member",
    "Recheck",
    "Team",
    "new_code",
]
