"""Writing a wheel from files in memory. The same files give the same bytes on every host."""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Mapping
from email.message import Message
from functools import cached_property

from packaging.utils import canonicalize_name
from packaging.version import Version

_TAG = "py3-none-any"


class Wheel:
    def __init__(
        self, headers: list[tuple[str, str]], files: Mapping[str, bytes], info: Mapping[str, bytes]
    ) -> None:
        """`headers` are those of METADATA, and `info` has the other files of its folder."""
        given = dict(headers)
        self.name: str = canonicalize_name(given["Name"])
        content = repr(headers) + _record(files) + _record(info)
        # pip skips a version that it has, and a game may be mended without a new number.
        digest = hashlib.sha256(content.encode()).hexdigest()[:8]
        self.version = str(Version(f"{Version(given['Version']).public}+kit{digest}"))
        self._stem = f"{self.name.replace('-', '_')}-{self.version}"
        self.filename = f"{self._stem}-{_TAG}.whl"
        self._headers, self._files, self._info = headers, files, info

    @cached_property
    def data(self) -> bytes:
        metadata = Message()
        for name, value in [("Metadata-Version", "2.1"), *self._headers]:
            metadata[name] = self.version if name == "Version" else value
        info = {
            **self._info,
            "METADATA": metadata.as_string().encode(),
            "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {_TAG}\n".encode(),
        }
        folder = f"{self._stem}.dist-info"
        files = {**self._files, **{f"{folder}/{name}": data for name, data in info.items()}}
        files[f"{folder}/RECORD"] = f"{_record(files)}{folder}/RECORD,,\n".encode()
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in files.items():
                entry = zipfile.ZipInfo(name)  # Unlike a bare name, it has a fixed date.
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def _record(files: Mapping[str, bytes]) -> str:
    text = io.StringIO()
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        csv.writer(text, lineterminator="\n").writerow([name, f"sha256={digest}", len(data)])
    return text.getvalue()
