"""One's own account.

Making a token, changing the password and deleting the account are left to the browser, so that
a leaked token cannot outlive its revocation or lock its owner out.
"""

import tempfile

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from arena.accounts import tokens
from arena.accounts.models import Token
from arena.api.authentication import signed_in
from arena.api.inputs import Shape
from arena.competitions.account_export import write_export


class AccountSerializer(Shape):
    username = serializers.CharField()
    organiser = serializers.BooleanField(source="is_organiser")


class TokenSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    prefix = serializers.CharField(help_text="How its key starts.")
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True)


class _OwnView(GenericAPIView[Token]):
    permission_classes = [IsAuthenticated]


class Me(_OwnView):
    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(AccountSerializer(request.user).data)


class Export(_OwnView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """A zip of your account's data and all your uploads."""
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        write_export(signed_in(request), file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename="botarena.zip")


class Tokens(_OwnView):
    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens. Their keys are not stored, and so cannot be shown."""
        page = self.paginate_queryset(signed_in(request).tokens.all())
        return self.get_paginated_response(TokenSerializer(page, many=True).data)


class OneToken(_OwnView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        tokens.revoke(get_object_or_404(signed_in(request).tokens, pk=id))
        return Response(status=204)
