"""Working a competition's result out again from its archive. No bot is run."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import repeat

import msgspec

import games
from arena.competitions import seeds
from arena.finals import formats
from arena.finals.archive import manifest as stored
from arena.finals.archive.matches import Mismatch, checked_games
from arena.finals.archive.reading import Archive
from arena.finals.formats import FILLER, Draw, Fixture, History, Placing
from arena.finals.formats.swiss import Swiss
from games.records import RecordError, read

# Standings are rounded to two decimals, and another processor may round the other way.
_TOLERANCE = 0.011
_INTERVAL = ("low", "high", "error")
_RESULT = [name for name in Placing.__struct_fields__ if name not in (*_INTERVAL, "note")]
_WITHOUT_FORFEITS = "by the rule of release 1.1 and before, in which a missed match was not lost"


@dataclass
class Report:
    matches: int = 0
    games: int = 0
    notes: list[str] = field(default_factory=list)
    """Rulings that shaped the result, and whatever could not be checked."""
    problem: str | None = None
    """The first thing that is wrong."""


def verify(
    archive: Archive, seed_hash: str | None = None, on_table: Callable[[], None] = lambda: None
) -> Report:
    """`seed_hash` is the one that was published before the finals.

    Raises `RulesNotInstalled`, which says nothing about the result, if it cannot be checked here.
    """
    verifier = _Verifier(archive, on_table)
    try:
        verifier.check_seed(seed_hash)
        verifier.check_standings(verifier.checked_rounds())
    except Mismatch as error:
        verifier.report.problem = str(error)
    return verifier.report


class _Verifier:
    def __init__(self, archive: Archive, on_table: Callable[[], None]) -> None:
        self.archive, self.manifest, self.on_table = archive, archive.manifest, on_table
        self.seed = bytes.fromhex(self.manifest.seed)
        self.game = games.get(self.manifest.game, self.manifest.rules)
        self.first_game = self._game_of(archive.read(self._first_records()) or b"")
        self.rules_played: set[int] = set()
        self._options: dict[int, games.Options] = {}
        self.ended_early = 0
        self.format = formats.load(self.manifest.plan, self.seed)
        self.earlier_format = replace(self.format, has_forfeits=False)
        self.report = Report()

    def check_seed(self, published: str | None) -> None:
        if seeds.commitment(self.seed) != self.manifest.seed_hash:
            raise Mismatch("The seed does not have the hash that the archive states.")
        if published is not None and published.strip().lower() != self.manifest.seed_hash:
            raise Mismatch("The seed is not the one whose hash was published.")
        if self.manifest.plan.lower_is_better != self.first_game.lower_is_better:
            raise Mismatch("The plan counts scores the wrong way round.")

    def _first_records(self) -> str:
        tables = self.manifest.rounds[0].tables if self.manifest.rounds else []
        played = (number for number, table in enumerate(tables, 1) if not table.bye)
        return stored.records_name(1, next(played, 1))

    def _game_of(self, records: bytes) -> games.Game:
        """Under the archive's rules, or else under those that the match's first record names."""
        game = self.game
        if self.manifest.rules is None:
            with suppress(RecordError, IndexError):
                game = game.under_rules(read(records)[0].rules)
        game.setup(self.manifest.plan.players, self.manifest.options)
        return game

    def _options_of(self, game: games.Game, records: bytes) -> games.Options:
        """Those that were chosen, and the defaults of the time, which the first record has."""
        if game.rules not in self._options:
            players, chosen = self.manifest.plan.players, self.manifest.options
            options = today = game.setup(players, chosen)
            with suppress(RecordError, IndexError, games.SetupError):
                options = game.setup(
                    players, game.recorded_options(read(records)[0].options) | chosen
                )
            self._options[game.rules] = options
            self.report.notes += [
                f"The games have {name}={game.option(name).format(value)}. The organiser did not "
                "set that, and it is not the game's default now."
                for name, value in options.items()
                if value != today[name]
            ]
        return self._options[game.rules]

    def checked_rounds(self) -> list[list[Fixture]]:
        rounds: list[list[Fixture]] = []
        for number, drawn in enumerate(self.manifest.rounds, 1):
            self._check_draw(History(rounds, drawn.withdrawn, drawn.disqualified), drawn)
            tables = enumerate(drawn.tables, 1)
            rounds.append([self._fixture(number, index, table) for index, table in tables])
        self._note_how_it_was_played()
        return rounds

    def _note_how_it_was_played(self) -> None:
        notes, played = self.report.notes, sorted(self.rules_played)
        if played and played != [games.get(self.manifest.game).rules]:
            versions = " and ".join(f"version {rules}" for rules in played)
            notes.append(f"It was played under {versions} of the rules of {self.game.title}.")
        if again := self.manifest.begun_again:
            notes.append(f"Times that the finals began again, under new rules: {again}.")
        if self.ended_early:
            notes.append(
                "Matches that ended early, because their games only repeated each other: "
                f"{self.ended_early}."
            )

    def _check_draw(self, before: History, drawn: stored.ArchivedRound) -> None:
        number = len(before.rounds) + 1
        if number > len(self.format.matches_by_round()) or not self.format.active(before):
            raise Mismatch(f"Round {number} is not in the plan.")
        out_for_good = {*self.manifest.withdrawn, *self.manifest.disqualified}
        for each in sorted({*drawn.withdrawn, *drawn.disqualified} - out_for_good):
            self.report.notes.append(f"{self._label(each)} was out when round {number} was drawn.")
        draws = [Draw(table.drawn, table.bye) for table in drawn.tables]
        if self.format.draw(before) == draws:
            return
        if self.earlier_format.draw(before) == draws:
            self.report.notes.append(f"Round {number} was drawn {_WITHOUT_FORFEITS}.")
            return
        earlier = (table for each in self.manifest.rounds[: number - 1] for table in each.tables)
        rejudged = any((table.rejudged_after or 0) >= number for table in earlier)
        seats = [each for table in drawn.tables for each in table.drawn if each != FILLER]
        if not (isinstance(self.format, Swiss) and rejudged):
            raise Mismatch(f"Round {number} is not drawn as the seed and earlier results dictate.")
        if sorted(seats) != self.format.active(before) or any(each.bye for each in drawn.tables):
            raise Mismatch(f"Round {number} does not seat each finalist once.")
        self.report.notes.append(
            f"Round {number} was drawn from results that were later rejudged, so its pairings "
            "cannot be checked."
        )

    def _fixture(self, round_number: int, number: int, table: stored.ArchivedTable) -> Fixture:
        self.on_table()
        draw, where = Draw(table.drawn, table.bye), f"Round {round_number}, table {number}"
        if table.bye:
            return Fixture(draw)
        if not len(table.seated) == len(table.drawn) == self.manifest.plan.players:
            raise Mismatch(f"{where} has the wrong number of seats.")
        for drawn, seated in zip(table.drawn, table.seated, strict=True):
            if seated not in (drawn, FILLER):
                raise Mismatch(f"{where} was not played by those who were drawn.")
            if (
                seated != drawn
                and drawn not in self.manifest.withdrawn + self.manifest.disqualified
            ):
                self.report.notes.append(f"{where}: the filler sat in for {self._label(drawn)}.")
        if table.rejudged_after is not None:
            self.report.notes.append(f"{where} was rejudged.")
        if (data := self.archive.read(stored.records_name(round_number, number))) is None:
            raise Mismatch(f"{where} has no records.")
        seed = seeds.match_seed(self.seed, round_number, number, self.manifest.begun_again)
        game = self._game_of(data)
        self.rules_played.add(game.rules)
        try:
            manifest = msgspec.structs.replace(self.manifest, options=self._options_of(game, data))
            played = checked_games(manifest, game, table.seated, seed, data)
        except Mismatch as error:
            raise Mismatch(f"{where}: {error}") from None
        self.report.matches += 1
        self.report.games += len(played.ranks)
        self.ended_early += len(played.ranks) < self.manifest.plan.games
        return Fixture(draw, table.seated, played)

    def check_standings(self, rounds: list[list[Fixture]]) -> None:
        manifest = self.manifest
        self.report.notes += [f"{self._label(each)} withdrew." for each in manifest.withdrawn]
        self.report.notes += [
            f"{self._label(at)} was disqualified." for at in manifest.disqualified
        ]
        history = History(rounds, manifest.withdrawn, manifest.disqualified)
        standings = self.format.standings(history)
        if len(standings) != len(manifest.standings):
            raise Mismatch(f"The standings should have {len(standings)} rows.")
        if not self._agrees(standings):
            earlier = self.earlier_format.standings(history)
            if self._agrees(earlier):
                self._check_prizes(standings)
                self.report.notes.append(f"The standings were worked out {_WITHOUT_FORFEITS}.")
                standings = earlier
        for true, stated in zip(standings, manifest.standings, strict=True):
            if name := _difference(true, stated, _RESULT):
                raise Mismatch(
                    f"The games put {self._label(true.seeding)} in place {true.rank}. In that row "
                    f"{name} should be {getattr(true, name)}, not {getattr(stated, name)}."
                )
        # Releases may estimate intervals differently, which must not make an old archive a forgery.
        if any(map(_difference, standings, manifest.standings, repeat(_INTERVAL))):
            self.report.notes.append(
                "The intervals are not those that this release computes. They are unchecked, and "
                "so is any claim that the prize places were settled."
            )
        ending = self.format.ending(history, manifest.standings)
        # Only a ruling after the end can leave finals unfinished.
        if manifest.ending != (ending or ("unsettled" if manifest.revision > 1 else None)):
            true_ending = ending or "unfinished"
            raise Mismatch(f"The games leave the finals {true_ending}, not {manifest.ending}.")

    def _agrees(self, standings: list[Placing]) -> bool:
        return not any(map(_difference, standings, self.manifest.standings, repeat(_RESULT)))

    def _check_prizes(self, standings: list[Placing]) -> None:
        places = {each.seeding: each.rank for each in standings}
        for stated in self.manifest.standings:
            if self.manifest.plan.prize_places >= stated.rank < places[stated.seeding]:
                raise Mismatch(
                    f"{self._label(stated.seeding)} has place {stated.rank} through games that it "
                    f"did not play. Those that it played put it in place {places[stated.seeding]}."
                )

    def _label(self, seeding: int) -> str:
        return self.manifest.players[seeding].label


def _difference(true: Placing, stated: Placing, names: Iterable[str]) -> str | None:
    for name in names:
        value, other = getattr(true, name), getattr(stated, name)
        if isinstance(value, float) and isinstance(other, float):
            if not math.isclose(value, other, abs_tol=_TOLERANCE):
                return name
        elif value != other:
            return name
    return None
