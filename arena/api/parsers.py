"""Request bodies, bounded in size and free of text that a database cannot store."""

import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from arena.errors import Refused
from bots.submission import MAX_UPLOAD_BYTES

_MB = 1024 * 1024
_LARGEST_JSON = _MB
_LARGEST_FORM = MAX_UPLOAD_BYTES + _MB
_MOST_DISCARDED = 64 * _MB
_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(_LARGEST_JSON + 1)
        if len(body) > _LARGEST_JSON:
            raise ParseError("A JSON body may have at most 1 MB.")
        if _ESCAPED_NUL.search(body):
            raise ParseError("Text may not contain NUL characters.")
        try:
            # Unlike the standard library, msgspec refuses NaN and lone surrogates.
            return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ParseError(f"The body must be a JSON object: {error}") from None


class MultiPartParser(parsers.MultiPartParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        length = (parser_context or {})["request"].META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > _LARGEST_FORM:
            # Many clients read the answer only once they have sent everything.
            for _ in range(_MOST_DISCARDED // _MB):
                stream.read(_MB)
            raise Refused(f"The upload is too large: the limit is {MAX_UPLOAD_BYTES // _MB} MB.")
        return super().parse(stream, media_type, parser_context)


class Negotiation(DefaultContentNegotiation):
    """Each route has one kind of answer, and gives it whatever the client says it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
