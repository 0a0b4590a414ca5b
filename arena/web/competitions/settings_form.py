"""The form that creates a competition or changes its settings."""

from copy import copy
from typing import Any

import msgspec
from django import forms
from django.conf import settings as site
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.text import slugify

import games
from arena import installed_games
from arena.competitions import configuring
from arena.competitions.models import Competition
from arena.competitions.validation import LIMIT_RANGES, clean_limits, game_to_set_up
from arena.errors import InvalidField
from arena.fields import form_field
from arena.lifecycle.outlook import Outlook, outlook
from arena.matches.runtime import runtime_for, shortage
from arena.web.edit_forms import EditForm
from arena.web.local_time import LocalTimeField
from bots import house
from bots.match import Limits, limits_for
from bots.packages import ALWAYS_THERE
from games.options import Option

_FORMATS = {
    "ladder": "Ladder with finals: plays on until the prize places are settled. The most accurate.",
    "round-robin": "Round robin: everyone meets everyone, as evenly as can be.",
    "swiss": "Swiss: a few rounds, in which bots with the same points meet.",
    "knockout": "Knockout: a seeded bracket. The best show.",
}
_LIMITS = {
    "time_ms": "CPU per game, in ms",
    "move_ms": "CPU per move, in ms",
    "load_ms": "CPU to load, in ms",
    "memory_mb": "Memory, in MB",
    "log_kb": "Log per match, in KB",
}
_LIMIT_HELP = {
    "time_ms": "Left alone, it rises with the move's clock, to 200 moves' worth.",
    "move_ms": "Empty: only the game's clock runs.",
}

_OF_ONE_GAME = ("players", "options", "filler")
_TAKE_TIME = {"format", "players", "options", "limits", "games_per_match", "budget", "swiss_rounds"}
# Boxes that turn a setting off, so that a form which leaves one out keeps the default.
_REFUSALS = {"refuse_compiled": "allow_compiled", "refuse_reviews": "allow_reviews"}


def _field(name: str, label: str, help_text: str = "", **looks: Any) -> forms.Field:
    return form_field(Competition, name, label=label, help_text=help_text, **looks)


class NameForm(forms.Form):
    name = _field("name", "Name")
    slug = _field(
        "slug", "Address", "What follows /competitions/. Empty: made from the name.", required=False
    )
    opens_at = LocalTimeField("Opens", "Empty: at once.")
    deadline = LocalTimeField("Deadline", "Empty: when you start the finals.")

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:50]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("Give an address in Latin letters, digits and hyphens.")
        return slug


class SettingsForm(NameForm, EditForm):
    description = _field(
        "description",
        "Description",
        "Markdown. What is at stake, and what help is allowed.",
        widget=forms.Textarea({"rows": 5}),
    )
    admission = _field("admission", "Who may enter", widget=forms.RadioSelect)
    spectators = _field(
        "spectators", "Anyone may watch", "Otherwise, with a code or roster, only entrants can."
    )
    team_size = _field("team_size", "Largest team", "1: everyone enters alone.")
    max_entries = _field("max_entries", "Bots per entrant", "Empty: no limit.")
    uploads_per_day = _field("uploads_per_day", "Uploads per day", "Per entrant.")
    practice_per_day = _field(
        "practice_per_day",
        "Practice runs per day",
        "Versions per entrant, if an assessment has practice.",
    )
    auto_start = _field("auto_start", "Start the finals at the deadline")
    format = forms.ChoiceField(choices=list(_FORMATS.items()), widget=forms.RadioSelect)
    prize_places = _field("prize_places", "Prize places")
    hide_results = _field("hide_results", "Hide the finals until I reveal them")
    hide_practice = _field("hide_practice", "Hide the practice ladder")
    games_per_match = _field("games_per_match", "Games per match", "Empty: the format's own.")
    budget = _field("budget", "Most matches per bot", "Ladder and round robin.")
    swiss_rounds = _field("swiss_rounds", "Swiss rounds", "Empty: from the number of entries.")
    k_factor = _field("k_factor", "K for classic Elo", "Empty: fitted Elo, which is steadier.")
    refuse_reviews = forms.BooleanField(
        label="Turn reviews off",
        required=False,
        help_text="A review shows an entrant a bot's costliest decisions, and better ones. "
        "Entrants can still run `arena review` on their own machines.",
    )
    refuse_compiled = forms.BooleanField(
        label="Refuse compiled code",
        required=False,
        help_text="Refuses uploads with a library such as a .so, also among the entries so far. It "
        "does not stop a bot that hides machine code in its data or source and runs it through "
        "ctypes, so state the rule too, and read the winners' code.",
    )

    def __init__(self, data: QueryDict | None, competition: Competition) -> None:
        """`competition` is not saved yet when it is being created."""
        self.competition, self.game = competition, game_to_set_up(competition)
        initial = {name: getattr(competition, name) for name in configuring.SETTINGS}
        initial |= {box: not initial[setting] for box, setting in _REFUSALS.items()}
        limits = competition.limits_in_force if competition.pk else limits_for(self.game)
        super().__init__(data, initial=initial | msgspec.structs.asdict(limits))
        self.asks_to_restart = False
        # What is stored stays on offer, though the game's rules may have changed since.
        sizes = sorted({*self.game.players, competition.players})
        fillers = dict.fromkeys(filter(None, [*house.names(self.game), competition.filler]))
        self.fields["players"] = forms.TypedChoiceField(
            label="Seats at a table", coerce=int, choices=[(n, n) for n in sizes]
        )
        self.fields["filler"] = forms.ChoiceField(
            label="Filler",
            required=False,
            help_text="The house bot for empty seats.",
            choices=[("", "The usual one"), *((name, name) for name in fillers)],
        )
        for name, (lowest, highest) in LIMIT_RANGES.items():
            self.fields[name] = forms.IntegerField(
                label=_LIMITS[name],
                min_value=lowest,
                max_value=highest,
                required=name not in _LIMIT_HELP,
                help_text=_LIMIT_HELP.get(name, ""),
            )
        for option in self.game.options:
            self.fields[f"option_{option.name}"] = forms.CharField(
                label=option.name.replace("_", " ").capitalize(),
                required=False,
                initial=_as_typed(option, competition.options.get(option.name)),
                help_text=f"{option.help} Give {option.allowed}.",
                widget=forms.TextInput({"placeholder": option.format(option.default)}),
            )
        self._packages = sorted({*site.ARENA_BOT_PACKAGES, *competition.packages})
        for name in self._packages:
            self.fields[f"package_{name}"] = _package_field(name, name in competition.packages)
        if competition.pk:
            self.fields["slug"].help_text = "What follows /competitions/. It cannot be changed."
            changeable = configuring.changeable(competition)
            for name, field in self.fields.items():
                field.disabled = _setting_of(name) not in changeable
            for name in competition.lifted_by_reveal:
                if not getattr(competition, name):
                    self.fields[name].help_text = "Revealed. A copy for next season hides it again."

    def take_over(self, typed: QueryDict) -> None:
        """Starts from what was typed into another game's form, but for that game's own fields."""
        # Limits that were left as the other game has them give way to this game's.
        other = installed_games.find(typed.get("game", ""))
        untouched = msgspec.structs.asdict(limits_for(other) if other else Limits())
        for name, field in self.fields.items():
            if name in _LIMITS and typed.get(name, "") == str(untouched[name] or ""):
                continue
            if _setting_of(name) not in _OF_ONE_GAME:
                self.initial[name] = field.widget.value_from_datadict(typed, MultiValueDict(), name)

    def limit_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _LIMITS]

    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option_{option.name}"] for option in self.game.options]

    def package_fields(self) -> list[forms.BoundField]:
        return [self[f"package_{name}"] for name in self._packages]

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")

    def clean(self) -> None:
        if self.competition.pk:
            super().clean()
        options = {}
        for option in self.game.options:
            try:
                name = f"option_{option.name}"
                if (text := self.cleaned_data.get(name)) and not self.fields[name].disabled:
                    options[option.name] = option.parse(text)
            except games.SetupError as error:
                self.add_error(f"option_{option.name}", str(error))
        limits = {name: self.cleaned_data.get(name) for name in _LIMITS}
        if self._leaves_game_clock_to_us(limits):
            del limits["time_ms"]
        self.cleaned_data |= {"options": options, "limits": limits, "game": self.game.name}
        self.cleaned_data |= {
            "packages": [
                name for name in self._packages if self.cleaned_data.get(f"package_{name}")
            ],
            **{setting: not self.cleaned_data.get(box) for box, setting in _REFUSALS.items()},
        }

    def _leaves_game_clock_to_us(self, limits: dict[str, Any]) -> bool:
        """Whoever raises the move's clock alone does not expect the other to run out first."""
        is_raised = (limits["move_ms"] or 0) > (self.initial["move_ms"] or 0)
        if is_raised and limits["time_ms"] == self.initial["time_ms"]:
            roomy = limits_for(self.game, {"move_ms": limits["move_ms"]})
            return bool(roomy.time_ms > limits["time_ms"])
        return limits["time_ms"] is None

    def outlook(self) -> Outlook | None:
        """For what has been typed. None while something that it rests on is wrong."""
        trial = copy(self.competition)
        if self.is_bound:
            if _TAKE_TIME & set(map(_setting_of, self.errors)):
                return None
            for name in _TAKE_TIME:
                setattr(trial, name, self.cleaned_data[name])
            try:
                trial.limits = clean_limits(self.game, trial.limits)
            except InvalidField:
                return None
        return outlook(trial)

    def settings(self) -> dict[str, Any]:
        """All of them for a new competition, else those that were edited."""
        names = map(_setting_of, self.changed_data) if self.competition.pk else configuring.SETTINGS
        # An option that new rules have dropped has no field to edit.
        refused = (
            ["options"] if self.competition.new_rules and not self.competition.is_frozen else []
        )
        return {name: self.cleaned_data[name] for name in [*names, *refused]}


def _package_field(name: str, is_chosen: bool) -> forms.BooleanField:
    versions = runtime_for([name]).versions
    others = [other for other in versions if other not in (name, ALWAYS_THERE)]
    if name not in site.ARENA_BOT_PACKAGES:
        help_text = "The site's operator no longer offers it."
    elif shortage([name]):
        help_text = "No worker has it now, so play would wait."
    else:
        help_text = f"Comes with {', '.join(others)}." if others else ""
    label = f"{name} {versions.get(name, '')}".strip()
    return forms.BooleanField(label=label, required=False, initial=is_chosen, help_text=help_text)


def _as_typed(option: Option, value: Any) -> str:
    if value is None:
        return ""
    try:
        return option.format(option.check(value))
    except games.SetupError:
        return str(value)


def _setting_of(field: str) -> str:
    if field in _LIMITS:
        return "limits"
    if field.startswith(("option_", "package_")):
        return f"{field.partition('_')[0]}s"
    return _REFUSALS.get(field, field)
