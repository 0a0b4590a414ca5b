"""Exporting and deleting one's own account."""

import tempfile

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from arena.privacy import deletion
from arena.privacy.export import write_export
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in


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
def export(request: HttpRequest) -> FileResponse:
    user = signed_in(request)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_export(user, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"botarena-{user.username}.zip")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request)
    if form.is_valid():
        with refusal_on(form):
            deletion.delete_account(form.user)
            auth.logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("home")
    return render(request, "privacy/delete.html", {"form": form})
