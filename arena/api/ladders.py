"""The results from which a ladder's ratings can be checked."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.views import APIView

from arena import lookups
from arena.competitions import access
from arena.exports.downloads import JSON_LINES, ladder_results


class LadderResults(APIView):
    @extend_schema(responses={(200, JSON_LINES): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """A line for each rated game on the ladder, for `arena rate`."""
        competition = lookups.visible_competition(request.user, slug)
        if not access.can_see_ladder(request.user, competition):
            raise PermissionDenied("This ladder is hidden.")
        return ladder_results(competition)
