"""Adding a file's people to a competition: all of them, or none."""

from collections import Counter
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models.functions import Lower

from arena.accounts.models import User
from arena.competitions import teams
from arena.competitions.membership import claim
from arena.competitions.models import Competition, Member, Team
from arena.errors import Refused
from arena.rosters.reading import Person, Remark, Roster

_DETAILS = ("student_id", "name", "email", "username")


@dataclass(frozen=True)
class RowChange:
    row: int
    person: Person
    effect: str
    """`new`, `changed` or `same`."""
    account: str


@dataclass
class Outcome:
    columns: dict[str, str]
    errors: list[Remark]
    notes: list[Remark]
    changes: list[RowChange] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    imported: bool = False

    @property
    def summary(self) -> str:
        count = Counter(change.effect for change in self.changes)
        text = f"{count['new']} new, {count['changed']} changed, {count['same']} unchanged"
        return f"{text}, {len(self.removed)} removed" if self.removed else text


@transaction.atomic
def import_roster(
    competition: Competition, actor: User, roster: Roster, *, preview: bool, replace: bool = False
) -> Outcome:
    """A preview is the import itself, undone, so the two cannot disagree.

    With `replace`, people who are not in the file go, unless they have joined already.
    """
    competition.lock()
    importer = _Importer(competition, roster)
    outcome = Outcome(roster.columns, list(roster.errors), list(roster.notes))
    for row, person in roster.people.items():
        try:
            outcome.changes.append(importer.add(row, person))
        except Refused as refusal:
            outcome.errors.append(Remark(row, str(refusal)))
    if replace:
        outcome.removed = importer.remove_the_rest()
    outcome.errors = sorted(outcome.errors + importer.place_in_teams(), key=lambda each: each.row)
    if competition.team_size < 2 and any(person.team for person in roster.people.values()):
        outcome.notes.append(Remark(min(roster.people), "Teams are left out: entrants play alone."))
    if preview or outcome.errors:
        transaction.set_rollback(True)
    else:
        outcome.imported = True
        competition.audit(actor, "roster", f"Imported: {outcome.summary}")
    return outcome


class _Importer:
    def __init__(self, competition: Competition, roster: Roster) -> None:
        self.competition = competition
        self.before = list(
            competition.members.filter(on_roster=True).select_related("user", "team")
        )
        self.known = {key: row for row in self.before for key in _person(row).identities()}
        names = [person.username.lower() for person in roster.people.values()]
        users = User.objects.annotate(lower=Lower("username")).filter(lower__in=names)
        self.accounts = {user.username.lower(): user for user in users.filter(is_active=True)}
        self.rows: dict[int, int] = {}
        self.wanted_teams: list[tuple[int, Member, str]] = []

    def add(self, row: int, person: Person) -> RowChange:
        member = self._existing(person) or Member(competition=self.competition, on_roster=True)
        if member.pk in self.rows:
            raise Refused(f"This is the same person on the roster as row {self.rows[member.pk]}.")
        # An empty cell, or a column that this file lacks, takes nothing away.
        details = {name: value for name in _DETAILS if (value := getattr(person, name))}
        differs = any(getattr(member, name) != value for name, value in details.items())
        effect = "new" if member.pk is None else "changed" if differs else "same"
        if effect != "same":
            for name, value in details.items():
                setattr(member, name, value)
            member.save()
        self.rows[member.pk] = row
        if member.user is None and (user := self.accounts.get(person.username.lower())):
            claim(member, user)
        team = person.team if self.competition.team_size > 1 else ""
        if team and (member.team is None or member.team.name.casefold() != team.casefold()):
            self.wanted_teams.append((row, member, team))
            effect = "new" if effect == "new" else "changed"
        return RowChange(row, person, effect, member.user.username if member.user else "")

    def _existing(self, person: Person) -> Member | None:
        keys = [*person.identities(), ("name", person.name.casefold())]
        # A deleted account can leave a row with no details, which matches nobody.
        found = {self.known[key] for key in keys if key[1] and key in self.known}
        if len(found) > 1:
            both = " and ".join(sorted(map(str, found)))
            raise Refused(f"These details match several people on the roster: {both}.")
        return found.pop() if found else None

    def remove_the_rest(self) -> list[str]:
        rest = [each for each in self.before if each.pk not in self.rows and each.user is None]
        Member.objects.filter(pk__in=[each.pk for each in rest]).delete()
        self.competition.teams.filter(members=None, entries=None).delete()
        return [str(each) for each in rest]

    def place_in_teams(self) -> list[Remark]:
        errors: dict[int, str] = {}
        # Everyone leaves before anyone joins, so that two people can swap between full teams.
        for leaving in (True, False):
            by_name = {team.name.casefold(): team for team in self.competition.teams.all()}
            for row, member, name in self.wanted_teams:
                try:
                    if not leaving:
                        teams.move(member, self._team(by_name, name))
                    elif member.team_id:
                        teams.move(member, None)
                except Refused as refusal:
                    errors.setdefault(row, str(refusal))
        return [Remark(row, message) for row, message in errors.items()]

    def _team(self, by_name: dict[str, Team], name: str) -> Team:
        if name.casefold() not in by_name:
            by_name[name.casefold()] = teams.add_team(self.competition, name, from_roster=True)
        return by_name[name.casefold()]


def _person(member: Member) -> Person:
    return Person(*(getattr(member, name) for name in _DETAILS))
