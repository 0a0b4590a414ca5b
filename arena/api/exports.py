"""A competition's files."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from arena import lookups
from arena.exports import downloads


class Download(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("file", str, "path", enum=downloads.FILES),
            OpenApiParameter(
                "only", str, enum=["total"], description="For a gradebook: no other column."
            ),
        ],
        responses={
            (200, "application/json"): {"type": "array", "items": {"type": "object"}},
            (200, "text/csv"): OpenApiTypes.STR,
            (200, "application/zip"): OpenApiTypes.BINARY,
        },
    )
    def get(self, request: Request, slug: str, file: str) -> StreamingHttpResponse:
        """Standings, results and the archive are as public as the pages; the rest is private."""
        competition = lookups.visible_competition(request.user, slug)
        return downloads.download(competition, request.user, file, request.GET.get("only", ""))
