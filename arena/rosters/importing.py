"""Adding a file's people to a competition: all of them, or none."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models.functions import Lower

from arena.accounts.models import User
from arena.competitions import teams
from arena.competitions.membership import claim
from arena.competitions.models import Competition, Member, Team
from arena.errors import Refused
from arena.rosters.people import Person, comparable, word_for
from arena.rosters.reading import Remark, Roster

_OWN_COLUMNS = ("student_id", "name", "email", "username")
_KEPT_COLUMNS = ("first_name", "last_name", "login", "canvas_id", "section")


@dataclass(frozen=True)
class RowChange:
    row: int
    person: Person
    effect: str
    """`new`, `changed` or `same`."""
    account: str
    was: dict[str, str]
    """The values that it replaces."""
    stored: Person
    """With what the roster had already."""

    @property
    def replaced(self) -> str:
        values = self.was.items()
        return "; ".join(f"{word_for(k)} {old} → {getattr(self.person, k)}" for k, old in values)

    @property
    def overwrites(self) -> bool:
        """Whether marks could now go to someone else."""
        new = vars(self.person)
        fields = {
            name for name, old in self.was.items() if comparable(old) != comparable(new[name])
        }
        is_stranger = "name" in fields and bool(fields & {"email", "username", "login"})
        return is_stranger or bool(fields & {"student_id", "canvas_id"})


@dataclass
class Outcome:
    roster: Roster
    errors: list[Remark]
    notes: list[Remark]
    changes: list[RowChange] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    imported: bool = False

    @property
    def overwrites(self) -> list[Remark]:
        """These need the organiser's yes."""
        return [
            Remark(each.row, f"Overwrites someone on the roster: {each.replaced}.")
            for each in self.changes
            if each.overwrites
        ]

    @property
    def summary(self) -> str:
        count = Counter(change.effect for change in self.changes)
        text = f"{count['new']} new, {count['changed']} changed, {count['same']} unchanged"
        return f"{text}, {len(self.removed)} removed" if self.removed else text


@transaction.atomic
def import_roster(
    competition: Competition,
    actor: User,
    roster: Roster,
    *,
    preview: bool,
    replace: bool = False,
    overwrite: bool = False,
) -> Outcome:
    """A preview is the import itself, undone, so the two cannot disagree.

    With `replace`, people who are not in the file go, unless they have joined already.
    """
    competition.lock()
    importer = _Importer(competition, roster)
    outcome = Outcome(roster, list(roster.errors), list(roster.notes))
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
    outcome.notes += _doubts(importer.before, outcome.changes)
    if preview or outcome.errors or (outcome.overwrites and not overwrite):
        transaction.set_rollback(True)
    else:
        outcome.imported = True
        replaced = [f"Row {each.row}: {each.replaced}" for each in outcome.changes if each.was]
        competition.audit(actor, "roster", ". ".join([f"Imported: {outcome.summary}", *replaced]))
    return outcome


def _doubts(before: list[Member], changes: list[RowChange]) -> Iterator[Remark]:
    """About new people, who may be on the roster already or not belong in its gradebook."""
    new = [each for each in changes if each.effect == "new"]
    names = {_words(member.name) for member in before if member.name}
    has_ids = bool(before) and all(member.student_id for member in before)
    counted = [str(number) for number in range(1, len(changes) + 1)]
    is_counter = [each.person.student_id for each in changes] == counted
    if new and is_counter and has_ids and not any(each.student_id in counted for each in before):
        message = "The student IDs run 1, 2, 3…, unlike the roster's. Is that column a counter?"
        yield Remark(new[0].row, message)
    for each in new:
        if _words(each.person.name) in names:
            yield Remark(
                each.row, "Is added as a new person, but the roster has that name already."
            )
        if has_ids and not each.person.student_id:
            yield Remark(each.row, "Has no student ID, so a gradebook may not find this person.")


def _words(name: str) -> frozenset[str]:
    return frozenset(name.casefold().replace(",", " ").split())


class _Importer:
    def __init__(self, competition: Competition, roster: Roster) -> None:
        self.competition = competition
        self.before = list(
            competition.members.filter(on_roster=True).select_related("user", "team")
        )
        self.known = {key: row for row in self.before for key in _person(row).identities()}
        self.only_named: dict[str, list[Member]] = defaultdict(list)
        # A deleted account can leave a row with no details, which matches nobody.
        for row in self.before:
            if row.name and not _person(row).identities():
                self.only_named[row.name.casefold()].append(row)
        names = [person.username.lower() for person in roster.people.values()]
        users = User.objects.annotate(lower=Lower("username")).filter(lower__in=names)
        self.accounts = {user.username.lower(): user for user in users.filter(is_active=True)}
        joined = competition.members.exclude(user=None).select_related("team", "adjustment")
        self.places = {member.user_id: member for member in joined}
        self.rows: dict[int, int] = {}
        self.wanted_teams: list[tuple[int, Member, str]] = []

    def add(self, row: int, person: Person) -> RowChange:
        member = self._existing(person) or Member(competition=self.competition, on_roster=True)
        if member.pk in self.rows:
            raise Refused(f"This is the same person on the roster as row {self.rows[member.pk]}.")
        before = _person(member)
        details = _new_details(member, person)
        was = {
            name: old
            for name, value in details.items()
            if (old := getattr(before, name)) and old != value
        }
        effect = "new" if member.pk is None else "changed" if details else "same"
        if effect != "same":
            for name, value in details.items():
                if name in _OWN_COLUMNS:
                    setattr(member, name, value)
                else:
                    member.kept_columns[name] = value
            member.save()
        self.rows[member.pk] = row
        if member.user is None and (user := self.accounts.get(person.username.lower())):
            self.places[user.pk] = claim(member, user, self.places.get(user.pk))
        team = person.team if self.competition.team_size > 1 else ""
        if team and (member.team is None or member.team.name.casefold() != team.casefold()):
            self.wanted_teams.append((row, member, team))
            effect = "new" if effect == "new" else "changed"
        account = member.user.username if member.user else ""
        team = team or str(member.team or "")
        return RowChange(
            row, person, effect, account, was, Person(**vars(_person(member)) | {"team": team})
        )

    def _existing(self, person: Person) -> Member | None:
        namesakes = self.only_named[person.name.casefold()]
        if not (keys := person.identities()):
            return next((each for each in namesakes if each.pk not in self.rows), None)
        found = {self.known[key] for key in keys if key in self.known} or set(namesakes)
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
    return Person(**{name: getattr(member, name) for name in _OWN_COLUMNS}, **member.kept_columns)


def _new_details(member: Member, person: Person) -> dict[str, str]:
    """An empty cell, or a column that this file lacks, takes nothing away."""
    before = _person(member)
    details = {name: getattr(person, name) for name in (*_OWN_COLUMNS, *_KEPT_COLUMNS)}
    # The site's own export has the account here, which is not what a gradebook calls them.
    if member.username and member.user and person.username == member.user.username:
        del details["username"]
    return {name: new for name, new in details.items() if new and new != getattr(before, name)}
