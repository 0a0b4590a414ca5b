"""Cuts the large files out of the zips that are stored, so that equal ones are kept once."""

import hashlib
from typing import Any

from django.db import migrations, transaction

from arena.submissions.cutting import cut, join


def cut_zips(apps: Any, schema_editor: Any) -> None:
    Source, LargeFile, Cut = (
        apps.get_model("submissions", name) for name in ("Source", "LargeFile", "Cut")
    )
    for digest in list(Source.objects.filter(cuts=None).values_list("pk", flat=True)):
        rest, files = cut(bytes(Source.objects.get(pk=digest).data))
        if not files:
            continue
        # One at a time, so that it needs little memory or disk, and goes on after an interruption.
        with transaction.atomic():
            Source.objects.filter(pk=digest).update(data=rest)
            for offset, data in files.items():
                key = hashlib.sha256(data).hexdigest()
                LargeFile.objects.bulk_create([LargeFile(key, data)], ignore_conflicts=True)
                Cut.objects.create(source_id=digest, offset=offset, file_id=key)


def join_zips(apps: Any, schema_editor: Any) -> None:
    Source = apps.get_model("submissions", "Source")
    for digest in set(Source.objects.exclude(cuts=None).values_list("pk", flat=True)):
        with transaction.atomic():
            source = Source.objects.get(pk=digest)
            files = [(at, bytes(data)) for at, data in source.cuts.values_list("offset", "file__data")]
            Source.objects.filter(pk=digest).update(data=join(bytes(source.data), files))
            source.cuts.all().delete()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("submissions", "0004_large_files")]
    operations = [migrations.RunPython(cut_zips, join_zips)]
