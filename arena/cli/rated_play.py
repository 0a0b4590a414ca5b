"""A match that a worker plays for its ratings, and the faults that turn up in such matches."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arena.cli.local import explained
from arena.cli.output import notice
from arena.cli.referees import Worker
from arena.ratings.rated_match import RatedMatch, rated_result
from bots.match import Failure, MatchSpec
from games.records import to_lines


@dataclass
class Played:
    table: RatedMatch
    """Its players are numbered by their positions."""
    labels: list[str]
    failures: list[Failure | None]
    seconds: float
    starting_seconds: float
    """The part of `seconds` that went into starting the bots, which more games would not add to."""
    records: bytes


def play_rated(worker: Worker, spec: MatchSpec, with_records: bool = False) -> Played:
    result = worker.referee.play(spec, should_stop=worker.should_stop)
    return Played(
        rated_result(range(len(spec.players)), result),
        [player.label for player in spec.players],
        [report.failure for report in result.players],
        result.seconds,
        sum(report.starting_seconds for report in result.players),
        to_lines(game.record for game in result.games) if with_records else b"",
    )


@dataclass
class Faults:
    by_label: dict[str, tuple[int, Failure]] = field(default_factory=dict)
    """The number of games faulted, and the first fault."""

    def add(self, played: Played, labels: Sequence[str] | None = None) -> None:
        """A label may stand for several positions."""
        by_position = zip(labels or played.labels, played.failures, strict=True)
        failed = [(at, label, why) for at, (label, why) in enumerate(by_position) if why]
        for label in dict.fromkeys(label for _, label, _ in failed):
            own = {at: why for at, other, why in failed if other == label}
            count = int(played.table.faulted[:, list(own)].any(axis=1).sum())
            before, first = self.by_label.get(label, (0, own[min(own)]))
            self.by_label[label] = (before + count, first)

    def tell(self) -> None:
        for label, (count, failure) in self.by_label.items():
            notice(f"{label} faulted in {count:,} games. The first time: {explained(failure)}")
