"""Forms that change something which others may have changed since the page was opened."""

import json
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.forms import BoundField

from arena.errors import Refused

_SHOWN = "shown"


class EditForm(forms.Form):
    """`initial` is what is stored now. Only what the user edited counts as changed.

    The page sends back what it showed, in `shown`, which the template must include.
    """

    def shown_input(self) -> str:
        shown = {field.name: self._shown.get(field.name, _stored(field)) for field in self._open()}
        return forms.HiddenInput().render(_SHOWN, json.dumps(shown))

    @cached_property
    def changed_data(self) -> list[str]:
        return [
            field.name
            for field in self
            if field.name in self._shown and _differs(field, self._shown[field.name], field.data)
        ]

    def edits(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean(self) -> None:
        """A field that was not edited gets the value that it has now."""
        for field in self:
            if field.name in self.changed_data:
                self._check_still_as_shown(field)
            elif field.name not in self.errors:
                self.cleaned_data[field.name] = field.initial

    def _check_still_as_shown(self, field: BoundField) -> None:
        stored = _stored(field)
        if not _differs(field, stored, field.data):
            return
        if field.field.disabled:
            self.add_error(field.name, "This can no longer be changed. Save again for the rest.")
        elif _differs(field, self._shown[field.name], stored):
            self._shown[field.name] = stored
            self.add_error(
                field.name,
                "Someone changed this after you opened the page. Save again to replace it, "
                "or open the page again to see it.",
            )

    def _open(self) -> list[BoundField]:
        return [field for field in self if not field.field.disabled]

    @cached_property
    def _shown(self) -> dict[str, str]:
        if _SHOWN not in self.data:
            return {field.name: _stored(field) for field in self._open()}
        try:
            return msgspec.json.decode(self.data[_SHOWN], type=dict[str, str])
        except msgspec.MsgspecError:
            raise Refused("This page is out of date. Open it again.") from None


def _stored(field: BoundField) -> str:
    value = field.field.prepare_value(field.initial)
    return "" if value is None else str(value)


def _differs(field: BoundField, one: Any, other: Any) -> bool:
    def read(value: Any) -> Any:
        value = field.field.to_python(value)
        return value.replace("\r\n", "\n") if isinstance(value, str) else value

    try:
        return bool(read(one) != read(other))
    except ValidationError:
        return True
