"""What a game declares about itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from games.dealing import Dealer, SeededDealer
from games.errors import RulesNotInstalled, SetupError, quote
from games.openings import Opening, random_moves
from games.options import Option, Options
from games.state import State
from games.view import View

__all__ = ["Game"]

_LIMITS = ("time_ms", "move_ms", "load_ms", "memory_mb", "log_kb")


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    """A slug, used in commands, addresses and records."""
    title: str
    designer: str
    summary: str
    """One sentence, for lists of games."""
    rules: int = 1
    """The version of the rules. Results of different versions are never rated together."""
    earlier_rules: tuple["Game", ...] = ()
    """The game as it was under lower `rules`, so that its old records still replay."""
    players: range
    ladder_players: int
    ladder_options: Mapping[str, Any] = field(default_factory=dict)
    dealing: Literal["fresh", "rotated"] = "fresh"
    """Whether each game has its own deal, or a deal is replayed with the seats rotated."""
    opening: int | None = None
    """So many first moves are drawn from the deal. This adds the option `opening`."""
    options: tuple[Option, ...] = ()
    limits: Mapping[str, int] = field(default_factory=dict)
    """The limits that suit it, where the usual ones do not: `{"move_ms": 1000}`, say."""
    table_defaults: Callable[[int], Options] | None = None
    """Gives the defaults that depend on the number of players."""
    state: type[State]
    view: type[View]
    rules_file: Path
    """The rules page, in Markdown."""
    house_folder: Path | None = None
    """A folder with a `NAME.py` or `NAME/` for each house bot. `starter` is the starter bot."""
    drawing: str | None = None
    """Where its `games.drawing.Drawing` is: `module:object`. By default, replays list the views."""
    judge: str | None = None
    """Where its `games.judging.Judge` is: `module:object`. By default, a house bot plays on."""
    encoding: str | None = None
    """Where its `games.encoding.Encoding` is: `module:object`. By default, one is worked out."""

    def __post_init__(self) -> None:
        options = [option for option in self.options if not isinstance(option, Opening)]
        if self.opening is not None:
            if any(option.name == Opening.name for option in options):
                raise SetupError("A game that sets `opening` cannot have an option of that name.")
            options.append(Opening(default=self.opening))
            options[-1].check(self.opening)
        object.__setattr__(self, "options", tuple(options))
        for name, value in self.limits.items():
            if name not in _LIMITS or type(value) is not int or value < 1:
                raise SetupError(
                    f"`limits` may give {', '.join(_LIMITS)}, as whole numbers from 1."
                )
        for earlier in self.earlier_rules:
            if earlier.name != self.name or earlier.rules >= self.rules:
                raise SetupError("Each of `earlier_rules` needs the same `name` and lower `rules`.")

    def under_rules(self, rules: int) -> "Game":
        """The game in that version of its rules. Raises `RulesNotInstalled`."""
        versions = [self]
        for game in versions:
            if game.rules == rules:
                return game
            versions += game.earlier_rules
        raise RulesNotInstalled(
            f"Version {quote(rules)} of the rules of {self.title} is not installed. "
            f"The game now has version {self.rules}."
        )

    @property
    def lower_is_better(self) -> bool:
        return self.state.lower_is_better

    @property
    def table_sizes(self) -> str:
        """The numbers of players, in words: "3 to 7"."""
        first, last = self.players[0], self.players[-1]
        return str(first) if first == last else f"{first} to {last}"

    @property
    def own_fields(self) -> tuple[str, ...]:
        """The names of the view's fields, beyond those that every game has."""
        return self.view.__struct_fields__[len(View.__struct_fields__) :]

    def rules_page(self) -> str:
        return self.rules_file.read_text(encoding="utf-8")

    def option(self, name: str) -> Option:
        for option in self.options:
            if option.name == name:
                return option
        names = ", ".join(option.name for option in self.options)
        known = f"Its options are: {names}." if names else "It has no options."
        raise SetupError(f"{self.title} has no option {quote(name)}. {known}")

    def parse_options(self, settings: Iterable[str]) -> Options:
        """Read options typed as `KEY=VALUE`."""
        options = {}
        for setting in settings:
            name, equals, text = setting.partition("=")
            option = self.option(name.strip().lower().replace("-", "_"))
            if not equals:
                raise SetupError(f"Write {option.name}=VALUE, where VALUE is {option.allowed}.")
            options[option.name] = option.parse(text)
        return options

    def setup(self, players: int, options: Mapping[str, Any] | None = None) -> Options:
        """Check a table, and give its options with every default filled in."""
        if type(players) is not int or players not in self.players:
            raise SetupError(
                f"{self.title} is for {self.table_sizes} players, not {quote(players)}."
            )
        if options is not None and not isinstance(options, Mapping):
            raise SetupError(f"Options must be names with values, not {quote(options)}.")
        chosen = self.table_defaults(players) if self.table_defaults else {}
        for name, value in (options or {}).items():
            self.option(name)
            if value is not None:
                chosen[name] = value
        return {option.name: option.check(chosen.get(option.name)) for option in self.options}

    def start(self, players: int, options: Mapping[str, Any] | None, deal: bytes | Dealer) -> State:
        """A new game, before any opening. `deal` is a seed for all its chance, or a dealer."""
        dealer = SeededDealer(deal) if isinstance(deal, bytes) else deal
        return self.state(players, self.setup(players, options), dealer)

    def opening_length(self, options: Mapping[str, Any]) -> int:
        """How many first moves are drawn from the deal under these options."""
        if self.opening is None:
            return 0
        chosen: int | None = options.get(Opening.name)
        return self.opening if chosen is None else chosen

    def recorded_options(self, options: Mapping[str, Any]) -> Options:
        """A record's options. If they name no opening, it is from before the game had one."""
        return {**({} if self.opening is None else {Opening.name: 0}), **options}

    def opening_moves(self, state: State) -> list[str]:
        """The actions with which a game that has just started opens. They are not played."""
        return random_moves(state, self.opening_length(state.options))
