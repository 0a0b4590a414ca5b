"""The form that creates a competition or changes its settings."""

from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.text import slugify

import games
from arena import installed_games
from arena.competitions import configuring
from arena.competitions.models import Competition
from arena.competitions.validation import LIMIT_RANGES
from arena.fields import form_field
from arena.web.edit_forms import EditForm
from arena.web.local_time import LocalTimeField
from bots import house
from bots.match import Limits

_FORMATS = {
    "ladder": "Ladder with finals: plays on until the prize places are settled. The most accurate.",
    "round-robin": "Round robin: everyone meets everyone, as evenly as can be.",
    "swiss": "Swiss: a few rounds, in which bots with the same points meet.",
    "knockout": "Knockout: a seeded bracket. The best show.",
}
_LIMITS = {
    "time_ms": "CPU per game, in ms",
    "load_ms": "CPU to load, in ms",
    "memory_mb": "Memory, in MB",
    "log_kb": "Log per match, in KB",
}

_OF_ONE_GAME = ("players", "options", "filler")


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
    auto_start = _field("auto_start", "Start the finals at the deadline")
    format = forms.ChoiceField(choices=list(_FORMATS.items()), widget=forms.RadioSelect)
    prize_places = _field("prize_places", "Prize places")
    hide_results = _field("hide_results", "Hide the finals until I reveal them")
    hide_practice = _field("hide_practice", "Hide the practice ladder")
    games_per_match = _field("games_per_match", "Games per match", "Empty: the format's own.")
    budget = _field("budget", "Most matches per bot", "Ladder and round robin.")
    swiss_rounds = _field("swiss_rounds", "Swiss rounds", "Empty: from the number of entries.")
    k_factor = _field("k_factor", "K for classic Elo", "Empty: fitted Elo, which is steadier.")

    def __init__(self, data: QueryDict | None, competition: Competition) -> None:
        """`competition` is not saved yet when it is being created."""
        self.competition, self.game = competition, installed_games.get(competition.game)
        initial = {name: getattr(competition, name) for name in configuring.SETTINGS}
        initial |= msgspec.structs.asdict(Limits()) | competition.limits
        super().__init__(data, initial=initial)
        self.fields["players"] = forms.TypedChoiceField(
            label="Seats at a table", coerce=int, choices=[(n, n) for n in self.game.players]
        )
        self.fields["filler"] = forms.ChoiceField(
            label="Filler",
            required=False,
            help_text="The house bot for empty seats.",
            choices=[("", "The usual one"), *((name, name) for name in house.names(self.game))],
        )
        for name, (lowest, highest) in LIMIT_RANGES.items():
            self.fields[name] = forms.IntegerField(
                label=_LIMITS[name], min_value=lowest, max_value=highest
            )
        for option in self.game.options:
            self.fields[f"option_{option.name}"] = forms.CharField(
                label=option.name.replace("_", " ").capitalize(),
                required=False,
                initial=option.format(chosen)
                if (chosen := competition.options.get(option.name)) is not None
                else "",
                help_text=f"{option.help} Give {option.allowed}.",
                widget=forms.TextInput({"placeholder": option.format(option.default)}),
            )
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
        for name, field in self.fields.items():
            if _setting_of(name) not in _OF_ONE_GAME:
                self.initial[name] = field.widget.value_from_datadict(typed, MultiValueDict(), name)

    def limit_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _LIMITS]

    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option_{option.name}"] for option in self.game.options]

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")

    def clean(self) -> None:
        if self.competition.pk:
            super().clean()
        options = {}
        for option in self.game.options:
            try:
                if text := self.cleaned_data.get(f"option_{option.name}"):
                    options[option.name] = option.parse(text)
            except games.SetupError as error:
                self.add_error(f"option_{option.name}", str(error))
        limits = {name: self.cleaned_data.get(name) for name in _LIMITS}
        self.cleaned_data |= {"options": options, "limits": limits, "game": self.game.name}

    def settings(self) -> dict[str, Any]:
        """All of them for a new competition, else those that were edited."""
        names = map(_setting_of, self.changed_data) if self.competition.pk else configuring.SETTINGS
        return {name: self.cleaned_data[name] for name in names}


def _setting_of(field: str) -> str:
    return "limits" if field in _LIMITS else "options" if field.startswith("option_") else field
