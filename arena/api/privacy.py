"""Exporting one's own account. Deleting it is left to the browser."""

import tempfile

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.privacy.export import write_export


class Export(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """A zip of your account's data and all your uploads."""
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        write_export(signed_in(request), file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename="botarena.zip")
