"""allauth's forms, asking for no more than the site can use."""

from typing import Any

from allauth.account import forms as local
from allauth.socialaccount import forms as social
from django import forms
from django.conf import settings


def _trim(form: forms.BaseForm) -> None:
    if not settings.ARENA_HAS_MAIL:
        del form.fields["email"]
    if password := form.fields.get("password1"):
        password.help_text = "At least 8 characters, and not a common password."
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


class SignupForm(local.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _trim(self)


class ProviderSignupForm(social.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _trim(self)
