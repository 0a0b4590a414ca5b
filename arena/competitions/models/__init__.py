from arena.competitions.models.competition import Announcement, AuditEvent, Competition
from arena.competitions.models.entry import Entry, Member, Team, new_code

__all__ = ["Announcement", "AuditEvent", "Competition", "Entry", "Member", "Team", "new_code"]
