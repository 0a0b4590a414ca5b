from django import forms

from arena.submissions.models import LONGEST_NAME, LONGEST_NOTE
from bots.submission.limits import MAX_UPLOAD_BYTES


class BotForm(forms.Form):
    # The functions that store a bot do the checking, with the same messages as the API's.
    name = forms.CharField(label="Bot's name", max_length=LONGEST_NAME, required=False)
    note = forms.CharField(label="Note (optional)", max_length=LONGEST_NOTE, required=False)

    def upload(self) -> tuple[str, bytes]:
        """The file's name and its bytes."""
        raise NotImplementedError


class CodeForm(BotForm):
    code = forms.CharField(
        strip=False, required=False, widget=forms.Textarea({"spellcheck": "false", "rows": 24})
    )

    def upload(self) -> tuple[str, bytes]:
        # Browsers send a text area's line ends as CRLF.
        return "bot.py", self.cleaned_data["code"].replace("\r\n", "\n").encode()


class FileForm(BotForm):
    file = forms.FileField(
        allow_empty_file=True,
        help_text=f"A .py file, or a zip of modules and data, up to {MAX_UPLOAD_BYTES >> 20} MB.",
    )

    def upload(self) -> tuple[str, bytes]:
        # One byte over the limit is enough for the reader to refuse it.
        file = self.cleaned_data["file"]
        return file.name, file.read(MAX_UPLOAD_BYTES + 1)
