"""A form field for a time, which `local-time.js` shows and reads in the reader's time zone."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.html import format_html

_YEARS = range(2000, 3000)


class LocalTimeField(forms.DateTimeField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label,
            required=False,
            help_text=format_html("In <span data-zone>UTC</span> time. {}", help_text),
            widget=forms.TextInput({"type": "datetime-local", "max": "2999-12-31T23:59"}),
        )

    def prepare_value(self, value: Any) -> str:
        try:
            moment = self.to_python(value)
        except ValidationError:
            return ""
        return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M}" if moment else ""

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            moment: datetime | None = super().to_python(value)
        if moment and moment.year not in _YEARS:
            raise ValidationError(f"Check the year: {moment.year}.")
        return moment
