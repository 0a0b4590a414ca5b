"""One bot through one match: its process, its clock and its faults."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Literal

import msgspec

import games
from bots import packages, protocol, seating
from bots.match import Failure, MatchSpec, PlayerReport
from bots.referee import failures
from bots.referee.launchers import Launchers
from bots.referee.log import Log
from games import State
from games.records import FaultKind
from games.wire import encode_view, question_encoder
from sandbox import SandboxError, Stopped
from sandbox.contracts import Process
from sandbox.cores import Core

_Stage = Literal["load", "act", "game_over"]

# A bot may sleep for as long as it may compute, and for at least this long.
_LEAST_SLEEP_NS = 250_000_000
# A timeout costs the match a whole budget, and any restart costs it a load. So a bot forfeits
# after this many timeouts in a row, or this many restarts beyond one game in ten.
_TIMEOUTS_IN_A_ROW = 3
_SPARE_RESTARTS = 10
_SETUP_MS = 60_000
_STARTED_AGAIN = (
    "The bot was started again, to give it a package that its code does not import by name. "
    "An import statement for that package avoids this.\n"
)


class LiveBot:
    """Also stands for a person, who has no process: never playing, and never at fault."""

    def __init__(
        self,
        launchers: Launchers,
        spec: MatchSpec,
        index: int,
        core: Core | None,
        heed_stop: Callable[[], None],
    ) -> None:
        self._heed_stop = heed_stop
        self.is_playing = False
        self.fault: tuple[int, FaultKind] | None = None
        """The action and kind of its fault in this game."""
        self.cpu_ns = self.load_ns = self.last_ns = 0
        self._launchers, self._spec, self._core = launchers, spec, core
        self._submission = spec.players[index].submission
        self._bundle = packages.bundle(spec.packages)
        self._has_packages = bool(
            spec.packages and self._submission and self._bundle.is_used_by(self._submission)
        )
        self._seed = seating.bot_seed(spec.seed, index)
        self._time_ms, self._move_ms = spec.limits.time_ms, spec.limits.move_ms
        self._encode = question_encoder(games.get(spec.game, spec.rules))
        self._log = Log(spec.limits.log_kb * 1024)
        self._process: Process | None = None
        self._faults: Counter[str] = Counter()
        self._first_failure: Failure | None = None
        self._forfeit: FaultKind | None = None
        self._games = self._restarts = self._timeouts_in_a_row = 0
        self._number = self._seen = self._settled = self._ticket = self._counted_ns = 0
        self._wants_game_over = self._is_move_clock_first = self.was_stopped = False
        self._starting_seconds = 0.0
        self._used_before_ns = 0

    def start_game(self, number: int) -> None:
        self._number, self._seen, self._settled, self.fault = number, 0, 0, None
        self._log.game, self._log.action = (number if self._games else None), None
        if self._forfeit:
            self.fault = 0, self._forfeit
        elif self._process is None and self._submission is not None:
            began = time.perf_counter()
            self._load()
            self._starting_seconds += time.perf_counter() - began
        self._log.game = number
        self._games += 1
        self.is_playing = self._process is not None
        if self._process:
            self._allow(self._process, self._time_ms)

    def start_round(self, action: int) -> None:
        self._check_clock(action)
        if self._process:
            self._allow(self._process, self._time_ms)

    def decide(self, state: State, legal: list[str]) -> str | None:
        """The bot's action, or None if it faults."""
        process = self._process
        assert process is not None
        before = process.cpu_ns
        request = self._question(process, state, state.seat, legal)
        self._log.action = self._seen
        self._ticket = ticket = self._ticket + protocol.TICKET_STEP
        trouble: failures.Trouble
        try:
            line = process.ask(request)
            trouble = reply = protocol.read_reply(line)
        except Stopped as stop:
            trouble = stop
        else:
            if type(reply) is int and 0 <= reply - ticket < len(legal):
                self.last_ns = process.cpu_ns - before
                if self._move_ms:
                    process.relax()
                return legal[reply - ticket]
            if self._asks_for_packages(line):
                return self.decide(state, legal) if self._go_on_with_packages(process) else None
        self._fail(trouble, "act", self._seen, legal)
        return None

    def end_game(self, state: State, seat: int) -> None:
        end = len(state.history)
        self._check_clock(end)
        self._say_game_over(state, seat)
        self._count_cpu()
        kind = self.fault[1] if self.fault else None
        if kind:
            self._faults[kind] += 1
        self._timeouts_in_a_row = self._timeouts_in_a_row + 1 if kind == "timeout" else 0
        if kind and (
            self._timeouts_in_a_row >= _TIMEOUTS_IN_A_ROW
            or self._restarts > _SPARE_RESTARTS + self._games // 10
        ):
            self.sit_out(kind)

    def count_as(self, action: int, kind: FaultKind) -> None:
        """Hold it to a fault in this game, whatever it has just done."""
        self.fault, self.is_playing = (action, kind), False

    def skips(self, decisions: int) -> None:
        """Prepare it to go on with a game without repeating that many of its decisions."""
        # It would otherwise draw the same random numbers at each turn.
        self._seed = seating.bot_seed(self._seed, decisions)
        # It must not be blamed for the time that it takes to work out again what it had kept.
        self._time_ms = 2 * self._spec.limits.time_ms
        self._move_ms = self._spec.limits.move_ms and 2 * self._spec.limits.move_ms

    def go_on_from(self, report: PlayerReport) -> None:
        """Put what it did in earlier turns in place of what it has just done to repeat them."""
        self._count_cpu()
        self.cpu_ns = round(report.cpu_seconds * 1e9)
        self._log.replace(report.log)
        if self._first_failure and not report.failure:
            self._log.note(*failures.log_entry(self._first_failure))
        self._first_failure = report.failure or self._first_failure

    def sit_out(self, kind: FaultKind) -> None:
        """Forfeit all the games to come."""
        if self._forfeit is None:
            self._forfeit, self.was_stopped = kind, True
            self._log.note("notice", f"The bot forfeits the rest of the match ({kind}).\n")
            self.dismiss()

    def dismiss(self) -> int:
        """End its process, if it has one, and give the exit status."""
        self._count_cpu()
        process, self._process = self._process, None
        if process is None:
            return 0
        self._used_before_ns += process.used_ns()
        if self._core:
            self._core.leave(process)
        return process.close()

    def used_ns(self) -> int:
        """Computing and sleeping, in all its processes so far."""
        return self._used_before_ns + (self._process.used_ns() if self._process else 0)

    def report(self) -> PlayerReport:
        return PlayerReport(
            self._log.entries(),
            self.cpu_ns / 1e9,
            dict(self._faults),
            self._first_failure,
            self._starting_seconds,
            self.was_stopped,
        )

    def _say_game_over(self, state: State, seat: int) -> None:
        if not (process := self._process) or not self._wants_game_over:
            return
        self._ticket += protocol.TICKET_STEP
        self._log.action = None
        reply = self._exchange(process, self._question(process, state, seat, []))
        if reply == "packages":
            self._go_on_with_packages(process)
            self._say_game_over(state, seat)
        elif reply != self._ticket:
            self._fail(reply, "game_over", len(state.history))

    def _load(self, action: int = 0) -> None:
        assert self._submission is not None
        limits, launchers = self._spec.limits, self._launchers
        launcher = launchers.loaded_with(self._bundle) if self._has_packages else launchers.lean
        process = launcher.start(self._submission.files, limits.memory_mb << 20, self._log.write)
        self._process, self._ticket = process, 0
        process.while_waiting = self._heed_stop
        if self._core:
            self._core.join(process)
        self._allow(process, _SETUP_MS)
        if not _prepares(process, self._setup(self._submission.entry)):
            self.dismiss()
            said = "".join(entry.text for entry in self._log.entries()[-1:])
            raise SandboxError(f"A bot's process failed before it ran any of the bot: {said}")
        self._allow(process, limits.load_ms)
        reply = self._exchange(process, protocol.LOAD)
        self._counted_ns = process.cpu_ns
        self.load_ns += process.cpu_ns
        if reply == "packages":
            self._load_with_packages(action)
        elif isinstance(reply, protocol.Ready):
            self._wants_game_over = reply.wants_game_over
        else:
            # Loading again would only end in the same way.
            self.sit_out(self._fail(reply, "load", action))

    def _setup(self, entry: str) -> protocol.Setup:
        return protocol.Setup(
            game=self._spec.game,
            entry=entry,
            seed=self._seed,
            first_game=self._number,
            rules=self._spec.rules,
            packages=self._spec.packages,
            awaited=() if self._has_packages else self._bundle.import_names,
            mode=self._launchers.lean.mode,
            is_check=self._spec.is_check,
        )

    def _exchange(self, process: Process, request: bytes) -> failures.Trouble | Literal["packages"]:
        try:
            line = process.ask(request)
        except Stopped as stop:
            return stop
        return "packages" if self._asks_for_packages(line) else protocol.read_reply(line)

    def _asks_for_packages(self, line: bytes) -> bool:
        """It may, once in a match, if its files did not show that it uses them."""
        may_ask = bool(self._spec.packages) and not self._has_packages
        return may_ask and line == protocol.NEEDS_PACKAGES

    def _load_with_packages(self, action: int) -> None:
        self._has_packages = self.was_stopped = True
        self.dismiss()
        self._log.note("notice", _STARTED_AGAIN)
        self._load(action)

    def _go_on_with_packages(self, old: Process) -> bool:
        """Replace its process in the middle of a game. The game's clock goes on where it was."""
        old.relax()
        left_ns = old.deadline_ns - old.cpu_ns
        self._load_with_packages(self._seen)
        self._seen = self._settled = 0
        if self._process:
            self._process.allow(left_ns, max(left_ns, _LEAST_SLEEP_NS))
        return self._process is not None

    def _question(self, process: Process, state: State, seat: int, legal: list[str]) -> bytes:
        """Start the move's clock, and give the view with all moves that the bot may lack."""
        if self._move_ms:
            game_deadline_ns, budget = process.deadline_ns, self._move_ms * 1_000_000
            process.tighten(budget, max(budget, _LEAST_SLEEP_NS))
            self._is_move_clock_first = process.deadline_ns < game_deadline_ns
        state.time_left = (process.deadline_ns - process.cpu_ns) / 1e9
        since = self._settled
        request = (
            self._encode(state, legal, since) if legal else encode_view(state.view(seat, since))
        )
        if stale := self._seen - since:
            request = bytes([protocol.TAKE_BACK]) + stale.to_bytes(4) + request
        self._seen = self._settled = len(state.history)
        if sealed := state.sealed_moves(seat):
            self._settled = min(sealed)
        return request

    def _allow(self, process: Process, milliseconds: int) -> None:
        budget = milliseconds * 1_000_000
        process.allow(budget, max(budget, _LEAST_SLEEP_NS))

    def _check_clock(self, action: int) -> None:
        """Catch CPU time that it has used since it last answered."""
        try:
            if self._process:
                self._process.look()
        except Stopped as stop:
            self._fail(stop, "act", action)

    def _count_cpu(self) -> None:
        if self._process:
            self.cpu_ns += self._process.cpu_ns - self._counted_ns
            self._counted_ns = self._process.cpu_ns

    def _fail(
        self, trouble: failures.Trouble, stage: _Stage, action: int, legal: list[str] | None = None
    ) -> FaultKind:
        assert self._submission is not None
        status = 0
        if failures.is_fatal(trouble):
            status = self.dismiss()
            self._restarts += 1
            self.was_stopped = True
        by_move = self._is_move_clock_first and (legal is not None or stage == "game_over")
        limits = self._spec.limits
        failure = failures.describe(trouble, stage, status, self._submission, limits, by_move)
        failure.game, failure.action = self._log.game, action if legal else None
        failure.legal_actions, failure.packages = tuple(legal or ()), self._spec.packages
        self._log.note(*failures.log_entry(failure))
        self._first_failure = self._first_failure or failure
        self.count_as(*(self.fault or (action, failure.kind)))
        return failure.kind


def _prepares(process: Process, setup: protocol.Setup) -> bool:
    try:
        return process.ask(msgspec.msgpack.encode(setup)) == protocol.PREPARED
    except Stopped:
        return False
