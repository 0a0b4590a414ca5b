"""The status, lease and failures of a game played by hand move to a match in the queue."""

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# These games began under the default limits of their release.
LIMITS = {"time_ms": 500, "load_ms": 2000, "memory_mb": 256, "log_kb": 64}


def queue_turns(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    HandGame, Match = apps.get_model("play", "HandGame"), apps.get_model("matches", "Match")
    HandGame.objects.filter(status="left").update(left=True)
    for game in HandGame.objects.filter(status__in=["bots", "failed"]):
        opponents = list(game.opponents.select_related("version"))
        game.match = Match.objects.create(
            kind="person",
            requested_by_id=game.person_id,
            game=game.game,
            rules=game.rules,
            players=len(opponents) + 1,
            options=game.options,
            limits=LIMITS,
            games=1,
            seed=game.seed,
            priority=5,
            status="queued" if game.status == "bots" else "failed",
            cancelled=game.status == "failed",
        )
        game.match.seats.create(position=game.seat)
        for opponent in opponents:
            game.match.seats.create(
                position=opponent.seat,
                version=opponent.version,
                bot_id=opponent.version and opponent.version.bot_id,
                house=opponent.house,
            )
        game.save()
    # PostgreSQL alters no table whose foreign keys are still to be checked.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.RemoveIndex("sitting", "sitting_queue"),
        migrations.AlterModelTable("sitting", "play_sitting"),
        migrations.RenameModel("Sitting", "HandGame"),
        migrations.RenameField("opponent", "sitting", "hand_game"),
        migrations.AddField(
            "handgame",
            "bots",
            models.BinaryField(help_text="Each seat's log and clock so far", null=True),
        ),
        migrations.AddField("handgame", "left", models.BooleanField(default=False)),
        migrations.RunPython(queue_turns),
        migrations.RemoveField("handgame", "status"),
        migrations.RemoveField("handgame", "turn"),
        migrations.RemoveField("handgame", "failures"),
        migrations.RemoveField("handgame", "held_until"),
        migrations.AlterField(
            "handgame",
            "moved_at",
            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            "handgame",
            "match",
            models.OneToOneField(
                "matches.match",
                django.db.models.deletion.CASCADE,
                blank=True,
                null=True,
                related_name="hand_game",
            ),
        ),
        migrations.AlterField(
            "handgame",
            "person",
            models.ForeignKey(
                "accounts.user", django.db.models.deletion.CASCADE, related_name="hand_games"
            ),
        ),
    ]
