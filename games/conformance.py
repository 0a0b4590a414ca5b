"""Checks that every game must pass. A plug-in's tests call `check_game(GAME)`."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized
from pkgutil import resolve_name
from typing import Any

import msgspec

from games import records
from games.dealing import Item, SeededDealer, shuffled
from games.drawing import shown_to
from games.encoding import encoding_of
from games.errors import IllegalAction
from games.game import Game
from games.judging import Judge
from games.openings import Opening
from games.state import State, normalise
from games.view import View
from games.wire import encode_view, view_decoder

__all__ = ["ConformanceError", "check_game", "check_table"]

MAX_ACTIONS = 50_000
_MOMENTS = 4
"""How often in a game the costly checks run, besides at its start and its end."""
_VARIANTS = 3
"""How many sealed moves are changed at a moment, and to how many other actions each."""
_FUTURES = 3
"""How many samples a judge is asked for."""


class ConformanceError(AssertionError):
    """A game breaks the contract. The message says how, and names the table that shows it."""


def check_game(game: Game, options: Mapping[str, Any] | None = None, seeds: int = 20) -> None:
    """Check the game's declaration, and `seeds` random games at each table size."""
    game.setup(game.ladder_players, game.ladder_options)
    page = game.rules_page()
    own_options = (option.name for option in game.options if not isinstance(option, Opening))
    for name in (*game.own_fields, *own_options):
        _require(f"`{name}`" in page, f"The rules page does not explain `{name}`.")
    for players in game.players:
        for seed in range(seeds):
            check_table(game, players, options, seed)
        if game.encoding:
            _check_encoding(game, players, options)
        if game.judge:
            _check_judge(game, game.judge, players, options)


def check_table(game: Game, players: int, options: Mapping[str, Any] | None, seed: int) -> None:
    """Play one random game, and check all that the referee, the site and bots rely on."""
    try:
        _Trial(game, players, options, seed).run()
    except ConformanceError as error:
        table = f"{game.name}, {players} players, options {dict(options or {})}, seed {seed}"
        raise ConformanceError(f"{error} ({table})") from None


def _check_encoding(game: Game, players: int, options: Mapping[str, Any] | None) -> None:
    encoding, rng = encoding_of(game, players, options), random.Random(0)
    _require(len(set(encoding.actions)) == len(encoding.actions), "An action has two numbers.")
    state = game.start(players, options, b"")
    try:
        while True:
            for view in map(state.view, range(players)):
                is_finite = all(map(math.isfinite, encoding.observe(view)))
                _require(is_finite, "The encoding gives a feature that is not a number.")
            if state.is_over:
                return
            state.apply(rng.choice(list(encoding.choices(state.view(state.seat)).values())))
    except ValueError as error:
        raise ConformanceError(f"The encoding fails at {players} players: {error}") from error


def _check_judge(game: Game, name: str, players: int, options: Mapping[str, Any] | None) -> None:
    try:
        judge = resolve_name(name)(game)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise ConformanceError(f"The judge {name} cannot be loaded: {error}") from error
    _require(isinstance(judge, Judge), f"The judge {name} is not a games.judging.Judge.")
    state, rng, choices = game.start(players, options, b""), random.Random(0), []
    while not state.is_over:
        if len(legal := state.legal_actions()) > 1:
            choices.append(state.view(state.seat))
        state.apply(rng.choice(legal))
    try:
        for view in (*choices[:1], *rng.sample(choices, min(len(choices), 2)), *choices[-1:]):
            _check_outcomes(judge, view)
        chances = judge.chances(records.states(records.record_of(game, state), game))
        if chances is not None:
            _require(
                _are_shares(chances, len(state.history) + 1, players),
                "chances() must give a row for each position, with 0 to 1 for each seat.",
            )
    except ConformanceError as error:
        raise ConformanceError(f"The judge fails at {players} players: {error}") from None


def _check_outcomes(judge: Judge, view: View) -> None:
    sent, actions = encode_view(view), view.legal_actions[:2]
    candidates = judge.candidates(view)
    _require(
        bool(candidates) and not Counter(candidates) - Counter(view.legal_actions),
        "candidates() must give legal actions, each once, and at least one.",
    )
    seconds = judge.seconds_per_outcome(view)
    _require(
        0 < seconds < math.inf and seconds == judge.seconds_per_outcome(view),
        "seconds_per_outcome() must be above 0, and the same each time.",
    )
    first, again = (judge.outcomes(view, actions, _FUTURES, random.Random(0)) for _ in range(2))
    _require(
        _are_shares(first, len(actions), _FUTURES),
        "outcomes() must give a row for each action, with 0 to 1 for each sample.",
    )
    _require(list(map(list, first)) == list(map(list, again)), "The same rng gave other outcomes.")
    _require(encode_view(view) == sent, "Judging a view changed it.")


def _are_shares(table: Sequence[Sequence[float]], rows: int, columns: int) -> bool:
    has_shape = [isinstance(row, Sized) and len(row) for row in table] == [columns] * rows
    return has_shape and all(0 <= share <= 1 for row in table for share in row)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise ConformanceError(message)


def _views(state: State, since: int = 0) -> list[bytes]:
    return [encode_view(state.view(seat, since)) for seat in range(state.players)]


def _wreck(value: object) -> None:
    """Empty all that can be emptied, as a careless bot might."""
    if isinstance(value, msgspec.Struct):
        _wreck(msgspec.structs.astuple(value))
    elif isinstance(value, list | tuple | dict | set):
        for item in value.values() if isinstance(value, dict) else value:
            _wreck(item)
        if not isinstance(value, tuple):
            value.clear()


class _OtherSecrets:
    """Deals like another dealer, but for fresh items at some positions of one shuffle."""

    def __init__(self, state: State, positions: Sequence[int], rng: random.Random) -> None:
        self._dealer, self._number = state.dealer, len(state.shuffles) - 1
        self._positions, self._rng = positions, rng

    def deal(self, items: Sequence[Item], count: int, number: int, name: str) -> list[Item]:
        drawn = self._dealer.deal(items, count, number, name)
        if number == self._number:
            seen = [item for index, item in enumerate(drawn) if index not in self._positions]
            fresh = shuffled((Counter(items) - Counter(seen)).elements(), self._rng)
            for position in self._positions:
                drawn[position] = fresh.pop()
        return drawn


class _Trial:
    def __init__(
        self, game: Game, players: int, options: Mapping[str, Any] | None, seed: int
    ) -> None:
        self.game, self.players, self.options = game, players, options
        self.rng = random.Random(seed)
        self.dealer = SeededDealer(self.rng.randbytes(16))

    def run(self) -> None:
        first = self.game.start(self.players, self.options, self.dealer)
        self.actions = self._play_out(first)
        self.ending = _views(first)
        self._check_end(first)

        # Play the same game again, meddling as it goes. It must come out the same.
        state = self.game.start(self.players, self.options, self.dealer)
        last = len(self.actions)
        moments = {0, last, *(self.rng.randint(0, last) for _ in range(_MOMENTS))}
        sealed = self._moments_with_sealed_moves()
        for index in range(last + 1):
            if index in sealed:
                for check in (self._check_sealed_moves, self._check_view):
                    for seat in range(self.players):
                        check(state, seat)
                self._check_sample(state)
            if index in moments:
                self._check_copy(state)
                for seat in range(self.players):
                    self._check_view(state, seat)
                    self._check_secrets(state, seat)
                self._check_sample(state)
            self._follow(state, self.actions[index : index + 1])
        _require(_views(state) == self.ending, "The same deal and actions gave another game.")

    def _play_out(self, state: State) -> list[str]:
        for _ in range(MAX_ACTIONS):
            _require(state.is_consistent(), "Pieces are not conserved: is_consistent() is false.")
            legal, seat, played = state.legal_actions(), state.seat, len(state.history)
            _require(bool(legal) != state.is_over, "Actions must be legal until the end, only.")
            if state.is_over:
                return [move.action for move in state.history]
            _require(0 <= seat < state.players, "The seat to move is not at the table.")
            _require(
                sorted(legal) == sorted({normalise(action) for action in legal}),
                "Legal actions must differ, and be in lower case with single spaces.",
            )
            _require(state.stand_in() in legal, "The stand-in's action is not legal.")
            state.apply(action := self.rng.choice(legal))
            added = [(move.seat, move.action) for move in state.history[played:]]
            _require(added == [(seat, action)], "An action must add just itself to the history.")
        raise ConformanceError(f"Random play did not end within {MAX_ACTIONS} actions.")

    def _follow(self, state: State, actions: Sequence[str]) -> None:
        for action in actions:
            _require(
                action in state.legal_actions(), "The same deal and actions gave another game."
            )
            state.step(action)

    def _check_end(self, state: State) -> None:
        scores = state.scores()
        _require(
            [type(score) for score in scores] == [int] * self.players,
            "scores() must give a whole number for each seat.",
        )
        record = records.record_of(self.game, state)
        (stored,) = records.read(records.to_lines(records.unpack(records.pack([record]))))
        try:
            replayed = records.replay(stored, self.game)
        except records.RecordError as error:
            raise ConformanceError(f"The record does not replay: {error}") from None
        _require(_views(replayed) == self.ending, "The record replays as another game.")

    def _check_copy(self, state: State) -> None:
        before = _views(state)
        twin = state.copy()
        self._follow(twin, self.actions[len(state.history) :])
        _require(_views(state) == before, "Playing a copy changed the original.")
        _require(_views(twin) == self.ending, "A copy does not have the same future.")

    def _check_view(self, state: State, seat: int) -> None:
        view = state.view(seat)
        sent = encode_view(view)
        _require(view_decoder(self.game)(sent) == view, "A view changes on its way to the bot.")
        since = len(view.history) // 2
        _require(
            state.view(seat, since) == msgspec.structs.replace(view, history=view.history[since:]),
            "view(seat, since) must differ only by leaving out that many moves.",
        )
        _require(
            encode_view(view.sample(self.rng).view(seat)) == sent,
            "A sampled state does not give back the same view.",
        )
        _wreck(view)
        _require(encode_view(state.view(seat)) == sent, "Changing a view changed the game.")

    def _check_sample(self, state: State) -> None:
        view = state.view(state.seat)
        sent, seed = encode_view(view), self.rng.random()
        sample, again = view.sample(random.Random(seed)), view.sample(random.Random(seed))
        actions = self._play_out(sample)
        _require(encode_view(view) == sent, "Playing a sampled state changed its view.")
        self._follow(again, actions[len(view.history) :])
        _require(_views(again) == _views(sample), "The same rng gave another sample.")

    def _moments_with_sealed_moves(self) -> set[int]:
        state, found = self.game.start(self.players, self.options, self.dealer), []
        for played, action in enumerate(self.actions, 1):
            self._follow(state, [action])
            listed = [index for seat in range(self.players) for index in state.sealed_moves(seat)]
            _require(
                all(0 <= index < played for index in listed),
                "sealed_moves() must give positions in the history, counted from 0.",
            )
            found += [played] * bool(listed)
        return {*found[:1], *found[-1:], *self.rng.sample(found, min(len(found), _MOMENTS))}

    def _check_sealed_moves(self, state: State, seat: int) -> None:
        """Whatever else was played under seal, the seat must be shown the same."""
        sealed = [at for at in state.sealed_moves(seat) if state.history[at].seat != seat]
        for index in shuffled(sealed, self.rng)[:_VARIANTS]:
            leak = f"The sealed move of seat {state.history[index].seat} shows"
            for other in self._with_other_actions(state, index):
                if other.history_seen_by(seat) != state.history_seen_by(seat):
                    continue  # The game says that the seat can tell these two apart.
                view, twin = state.view(seat), other.view(seat)
                fields = [f for f in view.__struct_fields__ if getattr(view, f) != getattr(twin, f)]
                _require(not fields, f"{leak} in seat {seat}'s view, in: {', '.join(fields)}.")
                one, two = (records.record_of(self.game, each) for each in (state, other))
                _require(
                    shown_to(self.game, one, seat) == shown_to(self.game, two, seat),
                    f"{leak} in what the drawing shows seat {seat}.",
                )

    def _with_other_actions(self, state: State, index: int) -> Iterator[State]:
        """The same game, but for another action at `index`."""
        actions = [move.action for move in state.history]
        before = self.game.start(self.players, self.options, self.dealer)
        self._follow(before, actions[:index])
        others = [action for action in before.legal_actions() if action != actions[index]]
        for first in shuffled(others, self.rng)[:_VARIANTS]:
            other = before.copy()
            try:
                for action in (first, *actions[index + 1 :]):
                    other.apply(action)
            except IllegalAction:
                continue  # A later move shows that it was not this one.
            yield other

    def _check_secrets(self, state: State, seat: int) -> None:
        dealer = _OtherSecrets(state, state.hidden(seat), self.rng)
        other = self.game.start(self.players, self.options, dealer)
        try:
            for move in state.history:
                other.apply(move.action)
        except IllegalAction:
            return  # With these secrets a rival could not have played so, and the seat knows that.
        _require(other.view(seat) == state.view(seat), f"A secret shows in seat {seat}'s view.")
