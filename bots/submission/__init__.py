"""The one reader of bot files, shared by the site, the API and the command.

It turns a file, zip or folder, however it was saved, into a `Submission`. It runs in the web
process, so it never parses, compiles or runs the code: what needs that is left to `bots.check`.
"""

from bots.submission.limits import MAX_FILES, MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES
from bots.submission.model import Submission, SubmissionError, UnreadablePath
from bots.submission.reading import read_path, read_upload, read_with_entry, upload_of

__all__ = [
    "MAX_FILES",
    "MAX_UNPACKED_BYTES",
    "MAX_UPLOAD_BYTES",
    "Submission",
    "SubmissionError",
    "UnreadablePath",
    "read_path",
    "read_upload",
    "read_with_entry",
    "upload_of",
]
