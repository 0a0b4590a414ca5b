from typing import Any

from django import forms
from django.db.models import QuerySet

from arena.friendlies.challenges import DEFAULT_GAMES, MOST_GAMES
from arena.ratings.sequential import DEFAULT_MARGIN, MARGINS
from arena.submissions.models import Bot, Version


def _version_field(label: str, bot: Bot) -> forms.TypedChoiceField:
    """Chooses among the versions that can play, by number."""
    ready = bot.versions.filter(status=Version.Status.READY).defer("message").order_by("-number")
    versions = {str(version.number): version for version in ready}
    choices = [
        (number, f"v{number}: {version.note}" if version.note else f"v{number}")
        for number, version in versions.items()
    ]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=versions.__getitem__)


class ChallengeForm(forms.Form):
    def __init__(
        self, bot: Bot, rivals: QuerySet[Bot], seats: int, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._rivals = {str(each.pk): each for each in rivals.select_related("owner", "playing")}
        names = sorted(
            ((pk, str(each)) for pk, each in self._rivals.items()), key=lambda c: c[1].lower()
        )
        self._seats = [f"opponent{number}" for number in range(1, seats)]
        self.fields["version"] = _version_field("Your version", bot)
        for number, name in enumerate(self._seats, start=1):
            self.fields[name] = forms.ChoiceField(
                label=f"Opponent {number}", choices=[("", "A house bot"), *names], required=False
            )
        self.fields["games"] = forms.IntegerField(
            min_value=1,
            max_value=MOST_GAMES,
            initial=DEFAULT_GAMES,
            help_text="Slow bots may play fewer, so that the match ends soon.",
        )

    @property
    def opponents(self) -> list[Version]:
        chosen = filter(None, (self.cleaned_data[name] for name in self._seats))
        return [version for pk in chosen if (version := self._rivals[pk].playing)]


class ComparisonForm(forms.Form):
    def __init__(self, bot: Bot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new"] = _version_field("New version", bot)
        self.fields["old"] = _version_field("Old version", bot)
        self.fields["margin"] = forms.FloatField(
            label="Margin in Elo",
            min_value=MARGINS[0],
            max_value=MARGINS[1],
            initial=f"{DEFAULT_MARGIN:g}",
            help_text="A smaller difference counts as equal. A narrow margin takes far longer.",
        )
