"""Importing a class list: choosing the file, and the preview in which its reading is corrected."""

import base64
import binascii
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from arena.competitions.models import Competition
from arena.errors import Refused
from arena.rosters.grids import ENCODINGS, MOST_BYTES, MOST_ROWS
from arena.rosters.headers import FIELDS
from arena.rosters.importing import import_roster
from arena.rosters.reading import Roster, read_roster
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in

_HELP = {
    "username": "Ties a row to the account of that name here",
    "login": "Only goes back to the gradebook",
}


class FileForm(forms.Form):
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

    def content(self) -> bytes:
        if (file := self.cleaned_data["file"]) is not None:
            return bytes(file.read(MOST_BYTES + 1))
        if pasted := self.cleaned_data["pasted"]:
            return str(pasted).encode(errors="replace")
        raise Refused("Choose a file, or paste the rows.")


class ReadingForm(forms.Form):
    """The preview hands the file back, so nothing is stored until it is confirmed."""

    previewed = forms.CharField(widget=forms.HiddenInput)
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    replace = forms.BooleanField(widget=forms.HiddenInput, required=False)
    overwrite = forms.BooleanField(label="Yes, overwrite them", required=False)
    encoding = forms.CharField(required=False, max_length=30, widget=forms.Select)
    header_row = forms.IntegerField(
        label="Row of headers",
        required=False,
        min_value=0,
        max_value=MOST_ROWS,
        help_text="0 if there is none",
    )

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        for name, label in FIELDS.items():
            self.fields[name] = forms.IntegerField(
                label=label, required=False, widget=forms.Select, help_text=_HELP.get(name, "")
            )

    @classmethod
    def showing(cls, roster: Roster, content: bytes, replace: bool) -> "ReadingForm":
        initial = _reading(roster) | {"previewed": base64.b64encode(content).decode()}
        form = cls(initial=initial | {"shown": _key(_reading(roster)), "replace": replace})
        form.auto_id = "reading_%s"  # The page may also have the form for another file.
        form.fields["overwrite"].required = True  # It is shown only when it is needed.
        titles = [("", "Not read"), *enumerate(roster.header.titles, 1)]
        for name in FIELDS:
            form.fields[name].widget = forms.Select(choices=titles)
        own = {roster.encoding: roster.encoding.upper()} if roster.encoding else {}
        form.fields["encoding"].widget = forms.Select(choices=list((own | ENCODINGS).items()))
        return form

    def column_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIELDS]

    def content(self) -> bytes:
        try:
            previewed = self.cleaned_data["previewed"].encode(errors="replace")
            return base64.b64decode(previewed, validate=True)
        except binascii.Error:
            raise Refused("The preview was damaged. Choose the file again.") from None

    def read(self) -> Roster:
        chosen = self.cleaned_data
        # Under another encoding or row of headers, the columns are found afresh.
        has_same_headers = chosen["shown"].split()[:2] == _key(chosen).split()[:2]
        columns = {name: chosen[name] for name in FIELDS} if has_same_headers else None
        return read_roster(self.content(), chosen["encoding"], chosen["header_row"], columns)

    def is_as_shown(self) -> bool:
        return self.cleaned_data["shown"] in ("", _key(self.cleaned_data))


def _reading(roster: Roster) -> dict[str, Any]:
    columns = {name: at + 1 for name, at in roster.header.columns.items()}
    return {"encoding": roster.encoding, "header_row": roster.header.row, **columns}


def _key(reading: dict[str, Any]) -> str:
    return " ".join(str(reading.get(name) or 0) for name in ("encoding", "header_row", *FIELDS))


@for_organisers
def import_page(request: HttpRequest, competition: Competition) -> HttpResponse:
    is_second = "previewed" in request.POST
    choosing = FileForm(None if is_second else posted(request), request.FILES or None)
    form = ReadingForm(request.POST) if is_second else choosing
    context: dict[str, Any] = {"form": choosing, "sent": form}
    if form.is_valid():
        with refusal_on(form):
            content, chosen = form.content(), form.cleaned_data
            if isinstance(form, ReadingForm):
                roster = form.read()
                # Nothing is imported that the organiser has not seen.
                is_meant = form.is_as_shown() and "update" not in request.POST
            else:
                roster, is_meant = read_roster(content), False
            outcome = import_roster(
                competition,
                signed_in(request),
                roster,
                preview=not is_meant,
                replace=chosen["replace"],
                overwrite=chosen.get("overwrite", False),
            )
            if outcome.imported:
                messages.success(request, f"The roster is imported: {outcome.summary}.")
                return back_to("people", competition)
            reading = ReadingForm.showing(roster, content, chosen["replace"])
            is_reread = is_second and not is_meant and "update" not in request.POST
            context |= {"outcome": outcome, "reading": reading, "is_reread": is_reread}
    return show(request, competition, "rosters/import.html", **context)
