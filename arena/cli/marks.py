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
        report = client.get(_route(bot_id, number))
    except Declined:
        return None
    return report if report["steps"] else None


def _route(bot_id: int, number: int) -> str:
    return f"bots/{bot_id}/versions/{number}/practice/"


def awaited_practice(client: Client, bot_id: int, number: int) -> Any:
    """As it stands when all is in, or when patience runs out."""
    give_up, pause = time.monotonic() + _PATIENCE_SECONDS, 0.5
    if (report := practice(client, bot_id, number)) and report["coming"]:
        with progress("Waiting for practice results (Ctrl-C stops only the waiting)", None):
            while report["coming"] and time.monotonic() < give_up:
                time.sleep(pause)
                pause = min(pause * 1.3, 4)
                report = client.get(_route(bot_id, number))
    return report if report and report["steps"] else None


def practice_in_words(report: Any, site: str) -> str:
    lines = [report["notice"]] if report["notice"] else []
    for step in report["steps"]:
        lines.append(f"  {step['assessment']}: {_step(step)}")
        if step["possible"]:
            lines.append(f"    {_worth(step)}")
    if report["over"]:
        return "\n".join(lines)
    following: Any = next(
        (step for step in report["steps"] if step["assessment"] == report["next"]), {}
    )
    if all(step["passed"] and not step["earlier"] for step in report["steps"]):
        short = [
            each["assessment"] for each in report["steps"] if each["points"] < each["possible"]
        ]
        but = f", but a better result would earn more points in {', '.join(short)}" * bool(short)
        lines.append(f"Every step is passed{but}. Marks come from other deals, after the deadline.")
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
    else:
        verdict = _verdict(step["passed"], step["verdict"] == "close").capitalize()
    faults = f" Games lost to faults: {step['faults']:,} of {step['games']:,}." * bool(
        step["faults"]
    )
    earlier = f"earlier, version {step['version']} had " * step["earlier"]
    return f"{earlier}{step['summary']}. {verdict}.{faults}"


def _verdict(passed: bool, is_close: bool) -> str:
    if is_close:
        return "close pass" if passed else "close miss"
    return "passed" if passed else "not passed"


def _worth(step: Any) -> str:
    worth = f"Worth {step['possible']:g} point{'s' * (step['possible'] != 1)}"
    if step["scale_to"] is None:
        return f"{worth} at the pass mark."
    earned = "" if step["points"] is None else f" This result would earn {step['points']:g}."
    scale = f"from none at {step['scale_from']:g}% to all at {step['scale_to']:g}%"
    return f"{worth}, rising {scale}.{earned}"


def own(client: Client, slug: str) -> Any:
    """What the site says of the asker's marks. It has `total` once they have some to see."""
    try:
        return client.get(f"competitions/{slug}/marks/")
    except Declined:
        return {}


def marks_in_words(marks: Any, slug: str) -> str:
    total = "total to come" if marks["total"] is None else _share(marks["total"], marks["possible"])
    lines = [f"Marks in {slug}: {total}"]
    if marks["remark"]:
        lines.append(f"  {marks['remark']}.")
    lines += [f"  {each['assessment']}: {_final(each)}" for each in marks["final"]]
    if marks["rank_possible"] and marks["rank_points"] is not None:
        points = _share(marks["rank_points"], marks["rank_possible"])
        lines.append(f"  Final rank: {marks['rank'] or 'none'}; {points} points")
    elif marks["rank_possible"]:
        lines.append("  Final rank: to come")
    if marks["adjustment"]:
        lines.append(f"  Adjustment: {marks['adjustment']:+g} ({marks['reason']})")
    if marks["comment"]:
        lines += ["  Comment:", *(f"    {line}".rstrip() for line in marks["comment"].splitlines())]
    return "\n".join(lines)


def _final(row: Any) -> str:
    if row["points"] is None:
        return "result to come"
    points = f"{_share(row['points'], row['possible'])} points"
    if row["result"] is None:
        return f"no result; {points}"
    verdict = "does not count" if row["disqualified"] else _verdict(row["passed"], row["close"])
    return f"{row['result']:g}% ({row['low']:g} to {row['high']:g}), {verdict}; {points}"


def _share(points: float, possible: float) -> str:
    return f"{points:g} of {possible:g}"
