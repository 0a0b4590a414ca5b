"""Practice results and released marks, as `arena submit` and `arena status` show them."""

import time
from typing import Any

from arena.cli import shell
from arena.cli.client import Client, Declined
from arena.cli.output import progress

_PATIENCE_SECONDS = 60
_STATES = {
    "running": "still playing",
    "waiting": "in the queue",
    "over-quota": "not played yet",
    "failed": "held up",
    "held": "on hold",
    "stopped": "not played",
}


def practice(client: Client, bot_id: int, number: int) -> Any:
    """None if the version has no steps to climb. Sites before 1.3 have none."""
    try:
        report = client.get(f"bots/{bot_id}/versions/{number}/practice/")
    except Declined:
        return None
    return report if report["steps"] else None


def awaited_practice(client: Client, bot_id: int, number: int) -> Any:
    """As it stands when all is in, or when patience runs out."""
    give_up, pause = time.monotonic() + _PATIENCE_SECONDS, 0.5
    if (report := practice(client, bot_id, number)) and report["coming"]:
        with progress("Waiting for practice results (Ctrl-C stops only the waiting)", None):
            while report and report["coming"] and time.monotonic() < give_up:
                time.sleep(pause)
                pause = min(pause * 1.3, 4)
                report = practice(client, bot_id, number)
    return report


def practice_in_words(report: Any, site: str) -> str:
    lines = [report["notice"]] if report["notice"] else []
    lines += [f"  {step['assessment']}: {_step(step)}" for step in report["steps"]]
    following: Any = next(
        (step for step in report["steps"] if step["assessment"] == report["next"]), {}
    )
    if all(step["passed"] and not step["earlier"] for step in report["steps"]):
        lines.append("Every step is passed. Marks come from other deals, after the deadline.")
    elif following.get("passed") is not None:
        lines.append(f"Next: {report['next']}, against {', '.join(following['opponents'])}.")
    for loss in following.get("losses", [])[:1]:
        lines.append(f"A game to learn from: {site}/matches/{loss['match']}/games/{loss['game']}/")
        lines.append(f"Its match, for debugging: {shell.arena('download', str(loss['match']))}")
    if report["coming"]:
        lines.append(f"More is to come: see `{shell.arena('status')}`.")
    return "\n".join(lines)


def _step(step: Any) -> str:
    if step["result"] is None:
        return f"{_STATES[step['state']]}; you need {step['pass_mark']:g}"
    if step["passed"] is None:
        verdict = "Still playing"
    elif step["verdict"] == "close":
        verdict = "Too close to call"
    else:
        verdict = "Passed" if step["passed"] else "Not passed"
    faults = f" Games lost to faults: {step['faults']:,} of {step['games']:,}." * bool(
        step["faults"]
    )
    earlier = f"earlier, version {step['version']} had " * step["earlier"]
    return f"{earlier}{step['summary']}. {verdict}.{faults}"


def released(client: Client, slug: str) -> Any:
    """The asker's marks, or None while there are none to see."""
    try:
        marks = client.get(f"competitions/{slug}/marks/")
    except Declined:
        return None
    # An organiser who is no member is told of the release, but has no marks.
    return marks if "total" in marks else None


def marks_in_words(marks: Any, slug: str) -> str:
    total = "total to come" if marks["total"] is None else _share(marks["total"], marks["possible"])
    lines = [f"Marks in {slug}: {total}"]
    lines += [f"  {each['assessment']}: {_final(each)}" for each in marks["final"]]
    if marks["rank_possible"] and marks["rank_points"] is not None:
        points = _share(marks["rank_points"], marks["rank_possible"])
        lines.append(f"  Final rank: {marks['rank'] or 'none'}; {points} points")
    elif marks["rank_possible"]:
        lines.append("  Final rank: to come")
    if marks["adjustment"]:
        lines.append(f"  Adjustment: {marks['adjustment']:+g} ({marks['reason']})")
    lines += [f"  {text}" for text in (marks["remark"], marks["comment"]) if text]
    return "\n".join(lines)


def _final(row: Any) -> str:
    if row["points"] is None:
        return "result to come"
    points = f"{_share(row['points'], row['possible'])} points"
    if row["result"] is None:
        return f"no result; {points}"
    verdict = "passed" if row["passed"] else "not passed"
    return f"{row['result']:g}% ({row['low']:g} to {row['high']:g}), {verdict}; {points}"


def _share(points: float, possible: float) -> str:
    return f"{points:g} of {possible:g}"
