"""Files that people send in place of Python source, and what to tell them."""

from collections.abc import Collection

from bots.submission.model import SubmissionError

_COPY_OUT = "Copy the code into a code editor and save it as a plain-text .py file."
_USE_ZIP = "Send a .py file, or pack the files as a .zip."
_SEND_SOURCE = "Send the .py file that holds the bot's source code."

_SIGNATURES = (
    (b"%PDF-", "a PDF document", _COPY_OUT),
    (b"\xd0\xcf\x11\xe0", "a Word or Office document", _COPY_OUT),
    (b"\x1f\x8b", "a gzip archive", _USE_ZIP),
    (b"\xfd7zXZ", "an xz archive", _USE_ZIP),
    (b"7z\xbc\xaf", "a 7-Zip archive", _USE_ZIP),
    (b"Rar!\x1a", "a RAR archive", _USE_ZIP),
    (b"\x89PNG", "a picture", _SEND_SOURCE),
    (b"\xff\xd8\xff", "a picture", _SEND_SOURCE),
    (b"\x7fELF", "a compiled program", _SEND_SOURCE),
)
_LANGUAGES = {
    ".c": "C",
    ".cpp": "C++",
    ".cs": "C#",
    ".go": "Go",
    ".java": "Java",
    ".js": "JavaScript",
    ".rb": "Ruby",
    ".rs": "Rust",
    ".ts": "TypeScript",
}


def _refusal(name: str, kind: str, remedy: str) -> SubmissionError:
    return SubmissionError(f"{name} is {kind}, not a Python file. {remedy}")


def notebook_error(name: str) -> SubmissionError:
    return _refusal(
        name,
        "a Jupyter notebook",
        "Export it as a .py file (in Jupyter: File > Save and Export Notebook As > Executable "
        "Script; in Colab: File > Download > Download .py).",
    )


def refuse_foreign_bytes(name: str, data: bytes) -> None:
    for signature, kind, remedy in _SIGNATURES:
        if data.startswith(signature):
            raise _refusal(name, kind, remedy)
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        raise _refusal(name, "a tar archive", _USE_ZIP)
    if data[2:8] == b"\r\n\0\0\0\0":
        raise _refusal(name, "compiled bytecode (.pyc)", _SEND_SOURCE)


def refuse_foreign_text(name: str, text: str) -> None:
    start = text[:1000].lstrip().lower()
    if start.startswith("{\\rtf"):
        raise _refusal(
            name,
            "rich text (RTF)",
            "Save it as plain text (in TextEdit: Format > Make Plain Text), or use a code editor.",
        )
    if start.startswith("{") and '"cells"' in text and '"nbformat' in text:
        raise notebook_error(name)
    if start.startswith(("<!doctype html", "<html")):
        raise _refusal(name, "a web page (HTML)", "Download the raw file instead of its page.")
    if "\0" in text:
        raise _refusal(name, "binary data", _SEND_SOURCE)


def refuse_other_language(name: str) -> None:
    for suffix, language in _LANGUAGES.items():
        if name.lower().endswith(suffix):
            raise _refusal(
                name, f"{language} source", "Bots are written in Python: define act(view)."
            )


def refuse_zipped_document(name: str, members: Collection[str]) -> None:
    """Word processors save zips under other names."""
    if "[Content_Types].xml" in members or {"mimetype", "content.xml"} <= set(members):
        raise _refusal(name, "a Word or Office document", _COPY_OUT)
