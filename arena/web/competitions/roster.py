"""Importing a roster: choose a file, look at the preview, confirm."""

import base64
import binascii

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from arena.competitions.models import Competition
from arena.competitions.roster.grids import MOST_BYTES
from arena.competitions.roster.importing import import_roster
from arena.competitions.roster.reading import read_roster
from arena.errors import Refused
from arena.web.competitions.frame import back_to, for_organisers, show
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Roster file",
        required=False,
        allow_empty_file=True,
        help_text="Excel (.xlsx) or CSV, as your spreadsheet or learning platform saves it.",
    )
    pasted = forms.CharField(
        label="Or paste the rows, with their headers",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Student ID, Name, Email, Team"}),
    )
    replace = forms.BooleanField(
        label="Remove people who are not in this list, unless they have joined", required=False
    )
    # The preview hands the file back, so nothing is stored until it is confirmed.
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def content(self) -> bytes:
        if previewed := self.cleaned_data["previewed"]:
            try:
                return base64.b64decode(previewed.encode(errors="replace"), validate=True)
            except binascii.Error:
                raise Refused("The preview was damaged. Choose the file again.") from None
        if (file := self.cleaned_data["file"]) is not None:
            return bytes(file.read(MOST_BYTES + 1))
        if pasted := self.cleaned_data["pasted"]:
            return str(pasted).encode(errors="replace")
        raise Refused("Choose a file, or paste the rows.")


@for_organisers
def import_page(request: HttpRequest, competition: Competition) -> HttpResponse:
    form, outcome, carried = RosterForm(posted(request), request.FILES or None), None, ""
    if form.is_valid():
        with refusal_on(form):
            content = form.content()
            outcome = import_roster(
                competition,
                signed_in(request),
                read_roster(content),
                preview=not form.cleaned_data["previewed"],
                replace=form.cleaned_data["replace"],
            )
            if outcome.imported:
                messages.success(request, f"The roster is imported: {outcome.summary}.")
                return back_to("people", competition)
            carried = base64.b64encode(content).decode()
    return show(request, competition, "manage/roster", form=form, outcome=outcome, carried=carried)
