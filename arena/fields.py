"""A field's rules are stated once, on its model. Forms, serializers and functions all use them."""

import math
from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model

from arena.errors import InvalidField


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest), finite]


def finite(number: float) -> None:
    """NaN is neither below nor above any bound."""
    if isinstance(number, float) and math.isnan(number):
        raise ValidationError("Give a number.")


def check_fields(row: Model, names: Collection[str]) -> None:
    """Raises InvalidField for the first that is wrong."""
    try:
        row.clean_fields([field.name for field in row._meta.fields if field.name not in names])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise InvalidField(field, messages[0]) from None


def form_field(model: type[Model], name: str, /, **looks: Any) -> forms.Field:
    """Unlike a ModelForm's, it also tells the browser a number's bounds."""
    field: Any = model._meta.get_field(name)
    bounds = {
        validator.code: validator.limit_value
        for validator in field.validators
        if isinstance(validator, MinValueValidator | MaxValueValidator)
    }
    made: forms.Field = field.formfield(**{"help_text": ""} | bounds | looks)
    return made
