"""A competition's fields, as they are sent and shown."""

from typing import Any

from django.conf import settings
from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from arena.api.inputs import Serializer
from arena.competitions.configuring import SETTINGS
from arena.competitions.models import Competition
from arena.matches.queue import stored_limits
from arena.matches.runtime import runtime_for


class _Flag(serializers.BooleanField):
    # A form that leaves a flag out asks for its default, as JSON does, and not for False.
    default_empty_html = serializers.empty


class CompetitionSettingsSerializer(serializers.ModelSerializer[Competition]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.BooleanField: _Flag,
    }
    slug = serializers.SlugField(max_length=50)
    packages = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=100,
        required=False,
        help_text="What bots may import besides numpy, out of `packages_on_offer`.",
    )

    class Meta:
        model = Competition
        fields = SETTINGS
        extra_kwargs = {"players": {"required": False}}


class CompetitionChangesSerializer(CompetitionSettingsSerializer):
    restart = _Flag(
        required=False,
        help_text="Needed to change `options` or `players` once there are entries. The ladder "
        "starts afresh, every entry is checked again, and entrants are told.",
    )

    class Meta:
        model = Competition
        fields = (*SETTINGS, "restart")


class CompetitionSerializer(CompetitionSettingsSerializer):
    limits = serializers.SerializerMethodField()
    status = serializers.CharField(help_text="open, starting, running, finished or cancelled.")
    phase = serializers.CharField(help_text="The status, or else upcoming, closed or paused.")
    open_ladder = serializers.BooleanField(source="is_open_ladder")
    seed_hash = serializers.CharField(help_text="SHA-256 of the seed, known from the start.")
    seed = serializers.CharField(
        source="published_seed", allow_null=True, help_text="Published with the final standings."
    )

    class Meta:
        model = Competition
        fields = (
            *SETTINGS,
            *("status", "phase", "open_ladder", "revealed_rounds", "seed_hash", "seed"),
            *("rules", "new_rules", "created_at", "started_at", "finished_at"),
        )

    def get_limits(self, competition: Competition) -> dict[str, int | None]:
        return dict(competition.limits or stored_limits(competition.limits_in_force))


class RevisionSerializer(Serializer):
    revision = serializers.IntegerField()
    ending = serializers.CharField(help_text="complete, settled, budget-spent or unsettled.")
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class RuntimeSerializer(Serializer):
    python = serializers.CharField()
    versions = serializers.DictField(
        child=serializers.CharField(), help_text="Of numpy, `packages` and their dependencies."
    )
    install = serializers.CharField(help_text="The line that installs these versions.")
    varies = serializers.BooleanField(help_text="Some workers have other versions.")


class CompetitionDetailSerializer(CompetitionSerializer):
    """The context says whether the reader `manages` it, and holds its visible `revisions`."""

    organisers = serializers.SerializerMethodField()
    final_standings = serializers.SerializerMethodField(help_text="Its revisions, oldest first.")
    join_code = serializers.SerializerMethodField(help_text="For its organisers.")
    alert = serializers.SerializerMethodField(help_text="For its organisers: what holds it up.")
    runtime = serializers.SerializerMethodField(help_text="What its bots are run with.")
    packages_on_offer = serializers.SerializerMethodField(help_text="By the site's operator.")

    class Meta:
        model = Competition
        fields = (
            *CompetitionSerializer.Meta.fields,
            *("organisers", "final_standings", "join_code", "alert"),
            *("runtime", "packages_on_offer"),
        )

    def get_organisers(self, competition: Competition) -> list[str]:
        return sorted(competition.organisers.values_list("username", flat=True))

    @extend_schema_field(RevisionSerializer(many=True))
    def get_final_standings(self, competition: Competition) -> Any:
        return RevisionSerializer(self.context["revisions"], many=True).data

    @extend_schema_field(RuntimeSerializer)
    def get_runtime(self, competition: Competition) -> Any:
        return RuntimeSerializer(runtime_for(competition.packages)).data

    def get_packages_on_offer(self, competition: Competition) -> list[str]:
        return list(settings.ARENA_BOT_PACKAGES)

    def get_join_code(self, competition: Competition) -> str | None:
        return competition.join_code if self.context["manages"] else None

    def get_alert(self, competition: Competition) -> str | None:
        return competition.alert if self.context["manages"] else None
