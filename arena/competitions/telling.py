"""News for entrants that they must not miss."""

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from arena.accounts.models import User
from arena.competitions.models import Competition


def tell_entrants(
    competition: Competition, subject: str, text: str, rules: int | None = None
) -> None:
    """By an announcement, and by mail. Both link to that version of the rules, if it is given."""
    page = reverse("game", args=[competition.game], query={"rules": rules})
    if rules:
        text += " If you play on your own computer, `arena status` prints the line that updates it."
    competition.announcements.create(text=f"{text} [Read the rules]({page})." if rules else text)
    if rules and settings.ARENA_URL:
        text += f"\n\nThe rules: {settings.ARENA_URL}{page}"
    mail(competition, User.objects.filter(memberships__competition=competition), subject, text)


def mail(competition: Competition, people: QuerySet[User], subject: str, text: str) -> None:
    """Sent when the transaction commits, if the site has a mail server."""
    if not settings.ARENA_HAS_MAIL:
        return
    if settings.ARENA_URL:
        text += f"\n\n{settings.ARENA_URL}{reverse('competitions:detail', args=[competition.slug])}"
    addresses = set(people.filter(is_active=True).exclude(email="").values_list("email", flat=True))
    messages = [(subject, text, settings.DEFAULT_FROM_EMAIL, [each]) for each in sorted(addresses)]
    transaction.on_commit(lambda: send_mass_mail(messages))
