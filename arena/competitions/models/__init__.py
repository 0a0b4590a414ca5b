from arena.competitions.models.competition import Announcement, AuditEvent, Competition
from arena.competitions.models.entry import Entry, Member, Team, new_code
from arena.competitions.models.finals import FinalStandings, Rejudge, Round, Table
from arena.competitions.models.grading import Assessment, Grade

__all__ = [
    "Announcement",
    "Assessment",
    "AuditEvent",
    "Competition",
    "Entry",
    "FinalStandings",
    "Grade",
    "Member",
    "Rejudge",
    "Round",
    "Table",
    "Team",
    "new_code",
]
