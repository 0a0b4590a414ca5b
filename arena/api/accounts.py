"""One's own account.

Making a token, changing the password and deleting the account are left to the browser, so that
a leaked token cannot outlive its revocation or lock its owner out.
"""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.accounts import tokens
from arena.api.authentication import signed_in
from arena.api.inputs import Serializer
from arena.api.paging import InOrder, Listing
from arena.competitions.membership import open_events


class AccountSerializer(Serializer):
    username = serializers.CharField()
    organiser = serializers.BooleanField(source="is_organiser")


class TokenSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    prefix = serializers.CharField(help_text="How its key starts.")
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True)


class DeadlineSerializer(Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    game = serializers.CharField()
    deadline = serializers.DateTimeField(allow_null=True, help_text="With any extension.")


class _OwnView(APIView):
    permission_classes = [IsAuthenticated]


class Me(_OwnView):
    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(AccountSerializer(request.user).data)


class Deadlines(_OwnView, Listing):
    pagination_class = InOrder

    @extend_schema(responses=DeadlineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The competitions that you belong to and can still enter, open ladders aside."""
        rows = [
            {"slug": each.slug, "name": each.name, "game": each.game, "deadline": deadline}
            for each, deadline in open_events(request.user)
        ]
        return self.answer(DeadlineSerializer(self.page_of(rows), many=True).data)


class Tokens(_OwnView, Listing):
    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens. Their keys are not stored, and so cannot be shown."""
        return self.paged(signed_in(request).tokens.all(), TokenSerializer)


class OneToken(_OwnView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        tokens.revoke(get_object_or_404(signed_in(request).tokens, pk=id))
        return Response(status=204)
