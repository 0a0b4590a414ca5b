"""The pieces that all pages are built from."""

import re
from datetime import UTC, datetime
from typing import Any

from django import template
from django.forms import BaseForm, BoundField
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.utils.timesince import timesince

from arena.competitions.deadlines import TIME_IN_WORDS, parse_words
from arena.web import markup

register = template.Library()
register.filter("markdown", markup.render_markdown)
register.simple_tag(markup.render_code, name="code")


@register.inclusion_tag("parts/form.html")
def form_fields(form: BaseForm) -> dict[str, Any]:
    return {"form": form}


@register.inclusion_tag("parts/field.html")
def form_field(field: BoundField) -> dict[str, Any]:
    return {"field": field}


@register.simple_tag(takes_context=True)
def live(context: template.RequestContext, name: str, seconds: float = 5, also: str = "") -> str:
    """Attributes that make an element replace itself with its namesake in a fresh page.

    `also` has the ids of other elements to replace from the same response.
    """
    attributes = {
        "id": name,
        "data-live": True,
        "hx-get": context.request.get_full_path(),
        "hx-trigger": f"every {round(seconds * 1000)}ms",
        "hx-select": f"#{name}",
        "hx-select-oob": ",".join(f"#{each}" for each in also.split()) or None,
        "hx-swap": "outerHTML",
        "hx-disinherit": "*",
    }
    return flatatt(attributes)


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, name: str, text: str) -> str:
    request, path = getattr(context, "request", None), reverse(name)
    if request is not None and request.path.startswith(path):
        return format_html('<a href="{}" aria-current="true">{}</a>', path, text)
    return format_html('<a href="{}">{}</a>', path, text)


@register.simple_tag(takes_context=True)
def sign_in_address(context: template.RequestContext) -> str:
    """Signing in leads back to the page that the person was on, where that is of any use."""
    address, request = reverse("account_login"), context.request
    if request.method != "GET" or request.path == "/" or request.path.startswith("/accounts/"):
        return address
    return f"{address}?{urlencode({'next': request.get_full_path()})}"


@register.filter
def local_time(moment: datetime | None) -> str:
    """A date and time, which the browser rewrites in the reader's time zone."""
    if not moment:
        return ""
    text = f"{moment.astimezone(UTC):%d %b %Y, %H:%M} UTC"
    return format_html('<time datetime="{}" data-local>{}</time>', moment.isoformat(), text)


@register.filter
def with_local_times(text: object) -> str:
    """Plain text, in which each time that the site wrote is shown in the reader's time zone."""

    def marked(found: re.Match[str]) -> str:
        moment = parse_words(found[0])
        return local_time(moment) if moment else found[0]

    return mark_safe(TIME_IN_WORDS.sub(marked, escape(str(text))))


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return ""
    recent = (timezone.now() - moment).total_seconds() < 60
    text = "just now" if recent else f"{timesince(moment, depth=1)} ago"
    return format_html('<time datetime="{}" data-local="title">{}</time>', moment.isoformat(), text)


@register.filter
def thousands(number: float | None) -> str:
    return f"{number:,.0f}" if isinstance(number, int | float) else "–"


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"
