"""One match's bots, and the games that they play."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Self

import games
from bots import repeats, seating
from bots.match import BotSoFar, GameResult, MatchSpec, MatchStopped, PlayerReport, move_byte
from bots.referee.launchers import Launchers
from bots.referee.live_bot import LiveBot
from games.records import Fault, record_of
from sandbox.cores import Core

# How much of a game with a person a bot is asked again at each turn.
_MOST_REPEATED, _MOST_REPEATED_NS = 2000, 2_000_000_000
_SLOWEST_FIRST_NS = 2_000_000_000


class LiveMatch:
    def __init__(
        self, launchers: Launchers, spec: MatchSpec, should_stop: Callable[[], bool] | None = None
    ) -> None:
        self.game = games.get(spec.game, spec.rules)
        self._spec = spec
        self._size = len(spec.players)
        self._options = self.game.setup(self._size, spec.options)
        self.games_per_deal = seating.block_size(self.game, self._size, self._options)
        self._should_stop = should_stop
        self._numbers = seating.anonymous_numbers(spec.seed, self._size)
        self._core = None if launchers.lean.mode == "plain" else Core()
        self._bots = [
            LiveBot(launchers, spec, index, self._core, self._heed_stop)
            for index in range(self._size)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._core:
            self._core.release()
        self.dismiss()

    def dismiss(self) -> None:
        """End every bot's process."""
        with contextlib.ExitStack() as endings:
            for bot in self._bots:
                endings.callback(bot.dismiss)

    def reports(self) -> list[PlayerReport]:
        return [bot.report() for bot in self._bots]

    def used_seconds(self) -> float:
        return sum(bot.used_ns() for bot in self._bots) / 1e9

    def was_any_stopped(self) -> bool:
        return any(bot.was_stopped for bot in self._bots)

    def play(self, number: int) -> GameResult:
        if self._core and self._core.is_due():
            self._core.review(sum(bot.cpu_ns + bot.load_ns for bot in self._bots))
        self._start(number, seating.seating(self._spec.seed, self._size, number))
        self._play_on()
        return self._result()

    def resume(
        self, actions: Sequence[str], faults: Iterable[Fault], so_far: Sequence[BotSoFar] | None
    ) -> GameResult:
        earlier = {fault.seat: fault for fault in faults}
        for fault in earlier.values():
            # After other faults a bot still has its process, and hears of the game's end.
            if fault.kind == "timeout":
                self._bots[fault.seat].sit_out(fault.kind)
        times: dict[int, int] = {}
        skipped: set[int] = set()
        for bot, known in zip(self._bots, so_far or (), strict=False):
            times |= known.decisions
            if old := _too_old_to_repeat(known.decisions):
                skipped.update(old)
                bot.skips(len(old))
        self._start(0, tuple(range(self._size)))
        state = self._state
        for index, action in enumerate(actions):
            bot, legal = self._seats[state.seat], state.legal_actions()
            is_due = state.seat not in earlier or index <= earlier[state.seat].action
            is_asked = is_due and index not in skipped and index >= len(self._opening)
            if is_asked and len(legal) > 1 and bot.is_playing and bot.decide(state, legal):
                times.setdefault(index, bot.last_ns)
            self._times.append(times.get(index))
            round_before = state.round
            state.apply(action)
            if state.round != round_before:
                self._next_round()
        for seat, bot in enumerate(self._seats):
            if so_far:
                bot.go_on_from(so_far[seat].report)
            if seat in earlier:
                bot.count_as(earlier[seat].action, earlier[seat].kind)
            elif bot.fault:
                bot.count_as(len(actions), bot.fault[1])
        self._play_on()
        return self._result()

    def decisions(self) -> list[dict[int, int]]:
        """By seat, as in `BotSoFar`, for the latest game."""
        found: list[dict[int, int]] = [{} for _ in self._seats]
        for index, (move, time) in enumerate(zip(self._state.history, self._times, strict=True)):
            if time is not None:
                found[move.seat][index] = time
        return found

    def _start(self, number: int, order: tuple[int, ...]) -> None:
        self._heed_stop()
        deal = seating.deal(self._spec.seed, self.game, self._size, self._options, number)
        self._state = self.game.state(self._size, self._options.copy(), games.SeededDealer(deal))
        self._state.game_number = number
        self._state.bots = [self._numbers[index] for index in order]
        self._order = order
        self._seats = [self._bots[index] for index in order]
        self._times: list[int | None] = []
        self._opening = self.game.opening_moves(self._state)
        for bot in self._seats:
            bot.start_game(number)

    def _play_on(self) -> None:
        """Play until the game ends, or a person has a choice."""
        state, seats, note_time = self._state, self._seats, self._times.append
        current_round = state.round
        for action in self._opening[len(state.history) :]:
            note_time(None)
            state.step(action)
        while not state.is_over:
            if state.round != current_round:
                current_round = state.round
                self._next_round()
            bot, legal = seats[state.seat], state.legal_actions()
            if len(legal) == 1:
                action = legal[0]
                note_time(None)
            elif bot.is_playing and (answer := bot.decide(state, legal)):
                action = answer
                note_time(bot.last_ns)
            elif bot.fault:
                action = state.stand_in()
                note_time(None)
            else:
                return
            state.step(action)
        for seat, bot in enumerate(seats):
            bot.end_game(state, seat)

    def _next_round(self) -> None:
        self._heed_stop()
        for bot in self._seats:
            bot.start_round(len(self._state.history))

    def _heed_stop(self) -> None:
        if self._should_stop and self._should_stop():
            raise MatchStopped

    def _result(self) -> GameResult:
        record = record_of(
            self.game,
            self._state,
            match=self._spec.match,
            bots=[self._spec.players[index].label for index in self._order],
            faults=[Fault(seat, *bot.fault) for seat, bot in enumerate(self._seats) if bot.fault],
        )
        return GameResult(
            record,
            self._order,
            bytes(map(move_byte, self._times)),
            self.games_per_deal,
            repeats.fingerprint(record, self.game.opening_length(self._options), self._order),
        )


def _too_old_to_repeat(decisions: dict[int, int]) -> list[int]:
    """All but the latest, and a quick first one, in which many bots set themselves up."""
    later = sorted(decisions)
    if later and decisions[later[0]] <= _SLOWEST_FIRST_NS:
        del later[0]
    totals = accumulate(decisions[index] for index in reversed(later[-_MOST_REPEATED:]))
    repeated = sum(total <= _MOST_REPEATED_NS for total in totals)
    return later[: len(later) - repeated]
