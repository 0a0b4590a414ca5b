"""What people do with their own account."""

import tempfile
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.accounts import tokens
from arena.accounts.models import LONGEST_LABEL
from arena.competitions import account_deletion, account_export
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in


class TokenForm(forms.Form):
    name = forms.CharField(label="Where will you use it?", max_length=LONGEST_LABEL)


class DeleteForm(forms.Form):
    """Asks for the password, or for the username of one who signs in through a provider."""

    proof = forms.CharField(label="Type your username to confirm", strip=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request, self.user = request, signed_in(request)
        if self.user.has_usable_password():
            self.fields["proof"].label = "Your password"
            self.fields["proof"].widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> None:
        proof, name = self.cleaned_data["proof"], self.user.username
        if not self.user.has_usable_password():
            if proof.strip().lower() != name.lower():
                raise forms.ValidationError(f"Your username is {name}.")
        # Through allauth, so that wrong guesses count as failed attempts to sign in.
        elif get_adapter().authenticate(self.request, username=name, password=proof) != self.user:
            raise forms.ValidationError("That is not your password.")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, key = TokenForm(posted(request), initial={"name": "My computer"}), None
    if form.is_valid():
        with refusal_on(form):
            # The key goes straight into this response: a redirect would have to store it.
            _, key = tokens.create_token(user, form.cleaned_data["name"])
    context: dict[str, Any] = {
        "form": form,
        "key": key,
        "tokens": user.tokens.order_by("-pk"),
        "has_providers": bool(settings.SOCIALACCOUNT_PROVIDERS),
    }
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).tokens, pk=token_id)
    tokens.revoke(token)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")


@login_required
@never_cache
def export(request: HttpRequest) -> FileResponse:
    user = signed_in(request)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    account_export.write_export(user, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"botarena-{user.username}.zip")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request)
    if form.is_valid():
        with refusal_on(form):
            account_deletion.delete_account(form.user)
            auth.logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
