"""The referee: the one way in which bots are run."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Self

from bots import packages, seating
from bots.match import (
    BotSoFar,
    GameResult,
    Limits,
    MatchResult,
    MatchSpec,
    Player,
    PlayerReport,
    Resumed,
)
from bots.referee import trials
from bots.referee.launchers import Launchers
from bots.referee.live_match import LiveMatch
from bots.referee.parts import NotSeparable, passes
from bots.repeats import Repeats
from bots.submission import Submission
from games.records import Fault
from sandbox import SandboxError, selftest
from sandbox.contracts import Launcher
from sandbox.forks import ForkServer
from sandbox.plain import PlainLauncher

RUNNER = "bots.runner"

# A long match looks for longer, so that a bot which seldom strays is seldom cut short.
_SHARE_OF_REPEATS = 0.2


def _only_repeats(repeats: Repeats, played: GameResult, spec: MatchSpec) -> bool:
    if played.fingerprint is None:
        repeats.is_varied = True
    repeats.note(filter(None, [played.fingerprint]))
    return repeats.is_exhausted and repeats.count >= _SHARE_OF_REPEATS * spec.games


def _endings(numbers: range, number: int, planned: int, started: float) -> list[tuple[int, float]]:
    """The lengths that a match can be cut to after this game, each with the time it would take."""
    seconds = time.perf_counter() - started
    is_in_order = numbers.step == 1 or number == 0 or planned <= numbers.step
    here = [(number + 1, seconds)] if is_in_order else []
    if numbers.step == 1 or numbers.start:
        return here
    # Each deal that the first pass has begun is played again in every other pass.
    return [*here, (number + numbers.step, seconds * numbers.step)]


class Referee:
    """Owns a fork server, so keep one for many matches. It plays one match at a time.

    Whatever a bot does ends as that bot's fault, in the result. Only the platform's own trouble
    raises `SandboxError`, or `PackageError` if a match's package is not installed, and the
    referee can be used again after it.
    """

    def __init__(self, sandboxed: bool = True, *, launcher: Launcher | None = None) -> None:
        """Without a sandbox, bots have all of the user's rights. `launcher` is for tests."""
        self._launcher = launcher or (ForkServer(RUNNER) if sandboxed else PlainLauncher(RUNNER))
        self._launchers = Launchers(self._launcher)
        self._latest: LiveMatch | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._launchers.close()

    def warm_up(self) -> None:
        """Start the fork server now, so that the first match does not wait for it."""
        self._launcher.start({}, Limits().memory_mb << 20, lambda output: None).close()

    @property
    def mode(self) -> str:
        """One of "landlock", "memory" (stricter, for kernels without Landlock) and "plain"."""
        return self._launcher.mode

    def used_seconds(self) -> float:
        """What the latest match's bots have computed and slept so far, however busy the host."""
        return self._latest.used_seconds() if self._latest else 0

    def _begin(self, spec: MatchSpec, should_stop: Callable[[], bool] | None) -> LiveMatch:
        self._latest = LiveMatch(self._launchers, spec, should_stop)
        return self._latest

    def play(
        self,
        spec: MatchSpec,
        *,
        on_game: Callable[[GameResult], object] | None = None,
        should_stop: Callable[[], bool] | None = None,
        is_enough: Callable[[int, float], bool] | None = None,
    ) -> MatchResult:
        """Play a whole match.

        `on_game` gets each game as it ends, which is out of order where games share a deal.
        `should_stop` is asked before each game and during slow moves; a yes raises `MatchStopped`.
        `is_enough` is asked whether to end with so many games, which would take so many seconds.
        """
        if any(player.submission is None for player in spec.players):
            raise ValueError("A game with a person in it is played with Referee.resume.")
        started = time.perf_counter()
        results, planned, repeats = {}, spec.games, Repeats()
        cycle, is_cut_short = seating.balanced_games(len(spec.players)), False
        with self._begin(spec, should_stop) as match:
            for numbers in passes(spec):
                for number in numbers:
                    if number >= planned:
                        break
                    results[number] = played = match.play(number)
                    if on_game:
                        on_game(played)
                    may_stop = spec.stops_on_repeats and not numbers.start
                    if may_stop and _only_repeats(repeats, played, spec):
                        planned = min(planned, cycle * (number // cycle + 1))
                    if is_enough:
                        for count, seconds in _endings(numbers, number, planned, started):
                            if count < planned and is_enough(count, seconds):
                                planned, is_cut_short = count, True
                match.dismiss()
        return MatchResult(
            games=[results[number] for number in range(planned)],
            players=match.reports(),
            seconds=time.perf_counter() - started,
            sandboxed=self.mode != "plain",
            is_cut_short=is_cut_short,
        )

    def stream(
        self,
        spec: MatchSpec,
        on_game: Callable[[int, GameResult], object],
        *,
        part: range | None = None,
        should_stop: Callable[[], bool] | None = None,
    ) -> list[PlayerReport]:
        """Play all of a match's games, or one of its `parts`, and keep none of them.

        `on_game` gets each with its number. A part raises `NotSeparable` as soon as something
        happens that would bear on the other parts.
        """
        with self._begin(spec, should_stop) as match:
            for numbers in passes(spec) if part is None else [part]:
                for number in numbers:
                    on_game(number, match.play(number))
                    if part is not None and match.was_any_stopped():
                        raise NotSeparable
                match.dismiss()
        return match.reports()

    def resume(
        self,
        spec: MatchSpec,
        actions: Sequence[str],
        faults: Iterable[Fault] = (),
        bots: Sequence[BotSoFar] | None = None,
        *,
        should_stop: Callable[[], bool] | None = None,
    ) -> Resumed:
        """Go on with one game until its person has a choice to make, or it ends.

        Players sit in the spec's order. Bots are asked earlier decisions again, which restores
        their globals, but `actions` and `faults` stand whatever they answer. Given `bots` from
        the turn before, the number asked again is bounded.
        Raises `games.IllegalAction` if `actions` break the rules.
        """
        started = time.perf_counter()
        with self._begin(spec, should_stop) as match:
            result = match.resume(actions, faults, bots)
        reports = match.reports()
        return Resumed(
            games=[result],
            players=reports,
            seconds=time.perf_counter() - started,
            sandboxed=self.mode != "plain",
            bots=list(map(BotSoFar, reports, match.decisions())),
        )

    def checks(self) -> list[selftest.Check]:
        """Try each of the sandbox's promises, in real processes."""
        if not isinstance(self._launcher, ForkServer):
            raise SandboxError("This referee has no sandbox.")
        found = selftest.run(self._launcher)
        trouble = self._trouble_of(trials.ORDINARY)
        return [
            *found,
            selftest.Check("An ordinary bot, with numpy and a data file, plays", trouble),
        ]

    def package_troubles(self, names: Sequence[str]) -> dict[str, str | None]:
        """For each package, why bots cannot use it here, or None if they can."""
        # Loading takes seconds, so they are tried apart only to find the one at fault.
        if len(names) > 1 and not self._trouble_with(tuple(names)):
            return dict.fromkeys(names)
        return {name: self._trouble_with((name,)) for name in names}

    def _trouble_with(self, names: tuple[str, ...]) -> str | None:
        try:
            troubles = [self._trouble_of(trials.user_of(name), names) for name in names]
            launcher = self._launchers.loaded_with(packages.bundle(names))
            if isinstance(launcher, ForkServer):
                troubles += [check.trouble for check in selftest.run(launcher)]
        except (packages.PackageError, SandboxError) as error:
            return str(error)
        return next(filter(None, troubles), None)

    def _trouble_of(self, bot: Submission, names: tuple[str, ...] = ()) -> str | None:
        table = [Player("bot", bot)] * 3
        result = self.play(MatchSpec("no-thanks", {}, table, 1, b"self-test", packages=names))
        failure = next((report.failure for report in result.players if report.failure), None)
        return f"{failure.exception or failure.cause}: {failure.message}" if failure else None

    def self_test(self) -> None:
        """Raise `SandboxError` unless every check holds."""
        if broken := [
            f"{check.promise} ({check.trouble})" for check in self.checks() if check.trouble
        ]:
            raise SandboxError(f"The sandbox failed its self-test: {'; '.join(broken)}.")
