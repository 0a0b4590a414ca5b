from typing import Any

from django import forms
from django.http import QueryDict

import games
from arena.accounts.models import User
from arena.play import sittings
from arena.submissions.models import Bot
from bots import house

_USUAL_OPPONENTS = ("starter", "guide", "search")


class TableForm(forms.Form):
    """Who sits at the table, and the game's options."""

    def __init__(self, data: QueryDict | None, person: User, game: games.Game, first: Bot | None):
        super().__init__(data)
        self.game = game
        house_bots = house.names(game)
        self.own = {str(bot.pk): bot for bot in sittings.own_opponents(person, game.name)}
        choices: list[Any] = [("House bots", [(f"house:{name}", name) for name in house_bots])]
        if self.own:
            choices.append(("Your bots", [(key, _name(bot)) for key, bot in self.own.items()]))
        usual = [f"house:{name}" for name in _USUAL_OPPONENTS if name in house_bots]
        if first:
            usual.insert(0, f"house:{first.name}" if first.is_house else str(first.pk))
        for number in range(1, game.players[-1]):
            needed = number < game.players[0]
            self.fields[f"opponent_{number}"] = forms.ChoiceField(
                label=f"Opponent {number}",
                choices=choices if needed else [("", "Nobody"), *choices],
                required=needed,
                initial=usual[(number - 1) % len(usual)] if number < game.ladder_players else "",
            )
        self.fields["place"] = forms.ChoiceField(
            label="You play",
            choices=[("", "In any seat"), ("first", "First"), ("last", "Last")],
            required=False,
        )
        for option in game.options:
            initial = option.format(game.ladder_options.get(option.name, option.default))
            self.fields[f"option_{option.name}"] = _option_field(option, initial)

    def opponent_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("opponent_")]

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option_")]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["options"] = {}
        for option in self.game.options:
            try:
                data["options"][option.name] = option.parse(data.get(f"option_{option.name}", ""))
            except games.SetupError as error:
                self.add_error(f"option_{option.name}", str(error))
        chosen = filter(None, (data.get(field.name) for field in self.opponent_fields()))
        data["opponents"] = [self.own.get(key) or key.removeprefix("house:") for key in chosen]
        data["seat"] = {"first": 0, "last": len(data["opponents"])}.get(data.get("place", ""))
        return data


def _name(bot: Bot) -> str:
    competition = bot.entry.competition
    return bot.name if competition.is_open_ladder else f"{bot.name} ({competition.name})"


def _option_field(option: games.Option, initial: str) -> forms.Field:
    label = option.name.replace("_", " ").capitalize()
    field = forms.CharField(label=label, help_text=option.help, initial=initial, required=False)
    if isinstance(option, games.Choice):
        field.widget = forms.Select(choices=[(choice, choice) for choice in option.choices])
    elif isinstance(option, games.Flag):
        field.widget = forms.Select(choices=[("false", "no"), ("true", "yes")])
    return field
