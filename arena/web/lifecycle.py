"""The organiser's desk, from which a competition is started, paused and revealed."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.views.decorators.http import require_POST

from arena import installed_games, lookups
from arena.accounts.models import User
from arena.competitions import access, deadlines, membership, rechecks, restarting
from arena.competitions.models import Competition
from arena.finals import freezing, revealing, state
from arena.lifecycle import alerts, control, estimates, new_rules
from arena.lifecycle.outlook import outlook
from arena.matches.pace import roughly
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.errors import refusal_as_message
from arena.web.parameters import signed_in, whole_number

_ACTIONS: dict[str, tuple[Callable[[Competition, User], object], str]] = {
    "start": (control.start, "Entries are closed."),
    "pause": (control.pause, "Paused. The matches under way will still end."),
    "resume": (control.resume, "Play goes on."),
    "cancel": (control.cancel, "The competition is cancelled."),
    "retry": (alerts.retry_failed, "The failed matches are queued again."),
    "begin-again": (new_rules.begin_again, "Play begins again under the new rules."),
    "keep-rules": (new_rules.keep_rules, "Play goes on under the old rules."),
    "reveal-round": (revealing.reveal_round, "The round is revealed."),
    "reveal-all": (revealing.reveal_all, "Everything is revealed."),
    "renew-code": (membership.renew_join_code, "The old join code no longer works."),
}
_EXPORTS = [
    ("standings", "Standings", ["csv", "json"]),
    ("results", "Results of every match", ["csv", "json"]),
    ("grades", "Grading sheet", ["csv", "json"]),
    ("sources", "Final sources", ["zip"]),
    ("archive", "Archive, for checking the result", ["zip"]),
]


@for_organisers
def desk(request: HttpRequest, competition: Competition) -> HttpResponse:
    can_estimate = competition.has["finals"] and installed_games.find(competition.game)
    estimate = estimates.estimate(competition) if can_estimate else None
    being_checked = freezing.awaited_checks(competition).count()
    is_stuck = competition.alert and not competition.new_rules
    return show(
        request,
        competition,
        "lifecycle/desk.html",
        estimate=estimate,
        # A poll takes only the controls.
        outlook=None if request.headers.get("HX-Request") else outlook(competition),
        being_checked=being_checked,
        start_question=estimate and _start_question(competition, estimate, being_checked),
        failed=alerts.failed_matches(competition)[:10] if is_stuck else [],
        choices=new_rules.choices(competition) if competition.awaits_decision else None,
        unmended=0
        if competition.is_frozen
        else rechecks.left_without_a_version(competition).count(),
        ladder_number=restarting.ladder_number(competition),
        can_restart=access.can_restart_ladder(request.user, competition),
        extended=[]
        if competition.is_frozen
        else deadlines.with_more_time(competition).select_related("user", "team"),
        most_days=new_rules.MOST_DAYS,
        joined=competition.members.exclude(user=None).count(),
        on_roster=competition.members.filter(on_roster=True).count(),
        next_to_reveal=_next_to_reveal(competition),
        announcements=competition.announcements.all()[:50],
        organisers=[
            (each, access.can_remove_organiser(request.user, competition, each))
            for each in competition.organisers.order_by("username")
        ],
        can_create=access.can_create_competitions(request.user),
        exports=_EXPORTS if competition.finished_at else _EXPORTS[:-1],
        invitation=request.build_absolute_uri(_invitation(competition)),
    )


def _start_question(
    competition: Competition, estimate: estimates.TimeEstimate, being_checked: int
) -> str:
    bots = f"{estimate.entries} bot{pluralize(estimate.entries)}"
    if being_checked:
        bots += f", and {being_checked} upload{pluralize(being_checked)} still being checked"
    question = f"Close entries and start the finals with {bots}? This cannot be undone."
    if estimate.is_long:
        question += f" They may take {roughly(estimate.seconds_left)}."
    if (last := deadlines.last_extension(competition)) and last > timezone.now():
        question += f" Play will wait {timeuntil(last)} for the last extension to run out."
    return question


def _invitation(competition: Competition) -> str:
    if competition.admission == Competition.Admission.PUBLIC:
        return reverse("competitions:detail", args=[competition.slug])
    by_code = competition.admission == Competition.Admission.CODE
    return reverse("competitions:join", query={"code": competition.join_code} if by_code else None)


def _next_to_reveal(competition: Competition) -> str:
    """The name of the first hidden round, if it has ended."""
    number, is_over = competition.revealed_rounds + 1, competition.finished_at is not None
    if competition.hide_results and number < competition.rounds.count() + is_over:
        return state.format_of(competition).round_name(number)
    return ""


@require_POST
@for_organisers
def act(request: HttpRequest, competition: Competition) -> HttpResponse:
    if (action := request.POST.get("action", "")) not in _ACTIONS:
        raise Http404
    function, done = _ACTIONS[action]
    if function is revealing.reveal_round:
        function = partial(revealing.reveal_round, meant=whole_number(request.POST, "round"))
    if function is new_rules.begin_again and request.POST.get("days"):
        function = partial(new_rules.begin_again, days=whole_number(request.POST, "days"))
    with refusal_as_message(request):
        function(competition, signed_in(request))
        messages.success(request, done)
    return back_to("manage", competition)


@require_POST
@login_required
def restart_ladder(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.with_restartable_ladder(request.user, slug)
    with refusal_as_message(request):
        meant = whole_number(request.POST, "ladder")
        restarting.restart_ladder(competition, signed_in(request), meant)
        messages.success(request, "The ladder starts afresh. Its old table is kept.")
    return back_to("manage", competition)
