"""The kit that installs the local commands and the site's games."""

from importlib import metadata

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.inputs import Serializer
from arena.kit import lines
from arena.kit.offer import kit_for


class LinesSerializer(Serializer):
    pip = serializers.CharField()
    uv = serializers.CharField()


class KitSerializer(Serializer):
    install = serializers.CharField(help_text="The line to type in an active environment.")
    wheels = serializers.ListField(child=serializers.URLField(), help_text="They need no token.")
    lines = serializers.DictField(
        child=LinesSerializer(),
        help_text="For `windows`, `macos` and `linux`: lines that also make the environment.",
    )
    version = serializers.CharField(help_text="The site's.")
    packages = serializers.DictField(
        child=serializers.CharField(), help_text="Each wheel's package, with its version."
    )
    rules = serializers.DictField(
        child=serializers.IntegerField(), help_text="Each game, with the version of its rules."
    )


class Kit(APIView):
    @extend_schema(responses=KitSerializer)
    def get(self, request: Request) -> Response:
        """How to install the `arena` command, with the plug-in games that you may have."""
        kit = kit_for(request.user, lookups.site_address(request))
        return Response(
            {
                "install": lines.install_line(kit.addresses),
                "wheels": kit.addresses,
                "lines": {
                    name: lines.whole_lines(system, kit.addresses)
                    for name, system in lines.SYSTEMS.items()
                },
                "version": metadata.version("botarena"),
                "packages": {wheel.name: wheel.version for wheel in kit.wheels},
                "rules": kit.rules,
            },
            headers={"Cache-Control": "private, no-store"},
        )
