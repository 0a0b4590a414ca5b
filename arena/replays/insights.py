"""What only a bot's owner is shown: its view, prints, time and traceback at each decision."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from arena.replays.animation import Animation, Insight
from bots.match import LogEntry, move_seconds
from games import View
from games.records import Record, states

_Lines = list[tuple[str, str]]


@dataclass(frozen=True)
class Private:
    """What the referee noted about one game, for the seats that the watcher owns."""

    number: int
    """Which game of the match it is, from 0."""
    logs: Mapping[int, Sequence[LogEntry]]
    """The log of the whole match, by seat."""
    move_times: bytes = b""
    bots: Sequence[int] = ()
    """The views' `bots`, which a record does not hold."""
    debug_command: str = ""
    """Runs a decision again, once a move's number is added."""


def insights_of(record: Record, animation: Animation, private: Private) -> list[Insight]:
    found = [
        insight for seat in private.logs for insight in _of_seat(record, animation, private, seat)
    ]
    return sorted(found, key=lambda insight: insight.frame)


def _of_seat(
    record: Record, animation: Animation, private: Private, seat: int
) -> Iterator[Insight]:
    frame_of = {f.move - 1: index for index, f in enumerate(animation.frames) if f.seat is not None}
    loading: _Lines = []
    closing: _Lines = []
    printed: dict[int, _Lines] = defaultdict(list)
    for entry in private.logs[seat]:
        line = (str(entry.kind), entry.text)
        if entry.game is None:
            loading.append(line)
        elif entry.game == private.number:
            (closing if entry.action is None else printed[entry.action]).append(line)
    if loading:
        yield Insight(0, seat, "while loading", loading)
    failed_at = next((fault.action for fault in record.faults if fault.seat == seat), None)
    for index, (action, state) in enumerate(zip(record.actions, states(record), strict=False)):
        asked = state.seat == seat and len(state.legal_actions()) > 1
        if asked and (failed_at is None or index <= failed_at):
            time = private.move_times[index : index + 1]
            yield Insight(
                frame_of[index],
                seat,
                f"move {index + 1}",
                printed[index],
                answer=None if index == failed_at else action,
                seconds=move_seconds(time[0]) if time else None,
                view=_fields(state.view(seat, since=index), index, private),
                command=f"{private.debug_command} {index + 1}" if private.debug_command else None,
            )
        elif printed[index]:
            yield Insight(frame_of[index], seat, f"at move {index + 1}", printed[index])
    if closing := closing + printed[len(record.actions)]:
        yield Insight(len(animation.frames) - 1, seat, "outside its moves", closing)


def _fields(view: View, moves: int, private: Private) -> dict[str, str]:
    """The game's own fields first, each as Python would print it."""
    view.game_number, view.bots = private.number, list(private.bots)
    unknown = {"time_left"} if private.bots else {"time_left", "bots"}
    names = sorted(view.__struct_fields__, key=lambda name: name in View.__struct_fields__)
    fields = {name: repr(getattr(view, name)) for name in names if name not in unknown}
    return fields | {"history": f"the {moves} moves before this one"}
