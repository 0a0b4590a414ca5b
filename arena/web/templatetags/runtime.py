"""What a competition's bots are run with."""

from django import template

from arena.matches.runtime import runtime_for

register = template.Library()
register.filter(runtime_for)
