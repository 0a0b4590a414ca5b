"""Stores each version's entry file, as the first release chose it."""

import contextlib
import re

from django.apps.registry import Apps
from django.db import migrations, models

from bots.submission import SubmissionError, read_upload
from bots.submission.archive import is_zip, unzip
from bots.submission.text import clean_source

DEFINES_ACT = re.compile(rb"^(def[ \t]+act\b|async[ \t]+def[ \t]+act\b|act[ \t]*[:=])", re.M)


def entry_of(filename: str, data: bytes) -> str:
    """The first release's rule, copied here because the reader's own may change."""
    if not is_zip(data):
        return read_upload(filename, data).entry
    modules = {path: code for path, code in unzip(filename, data).items() if path.endswith(".py")}

    def order(path: str) -> tuple[bool, int, list[bool]]:
        name = path.rpartition("/")[2].lower()
        signs = [
            name == "bot.py",
            name == "main.py",
            DEFINES_ACT.search(clean_source(path, modules[path])),
        ]
        return not any(signs), path.count("/"), [not sign for sign in signs]

    return min(modules, key=order, default="")


def store_entries(apps: Apps, schema_editor: object) -> None:
    Version, Source = (apps.get_model("submissions", name) for name in ("Version", "Source"))
    uploads = Version.objects.exclude(source=None).order_by().values_list("source", "filename")
    for digest, filename in list(uploads.distinct()):
        # A damaged row must not stop an upgrade. Without an entry, it is read as a new upload is.
        with contextlib.suppress(SubmissionError):
            entry = entry_of(filename, bytes(Source.objects.get(pk=digest).data))
            Version.objects.filter(source=digest, filename=filename).update(entry_file=entry)


class Migration(migrations.Migration):
    dependencies = [("submissions", "0001_initial")]

    operations = [
        migrations.AddField(
            "version",
            "entry_file",
            models.CharField(blank=True, help_text="Its path in the upload", max_length=255),
        ),
        migrations.RunPython(store_entries, migrations.RunPython.noop),
    ]
