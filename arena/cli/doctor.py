"""`arena doctor`: what the sandbox enforces on this host."""

import os
import platform

import typer

from arena.cli.output import HOSTING, JsonFlag, print_json, print_table, say

_MODES = {
    "landlock": "seccomp and Landlock",
    "memory": "seccomp alone, with files served from memory",
    "plain": "none",
}
_ADVICE = {
    "landlock": "Nothing more is needed.",
    "memory": (
        "This kernel has no Landlock, so bots can open no files at all. That is as safe, but they "
        "can import only preloaded modules, and C code such as numpy.fromfile cannot read their "
        "data. To lift that, use Linux 5.13 or later with landlock in its lsm= boot option, and "
        "Docker 23 or later."
    ),
    "plain": (
        "`arena play`, `check` and `compare` run your own bots unconfined. A site will not run "
        "uploads here: host it, or its workers, on 64-bit Linux, in a container if need be."
    ),
}
_BROKEN = "A worker here will refuse to run uploads until every check holds."
_WITHOUT_PACKAGE = (
    "A worker here will play no match that needs a package which fails. Mend it, or take it out of "
    "ARENA_BOT_PACKAGES."
)


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel=HOSTING)(doctor)


def doctor(as_json: JsonFlag = False) -> None:
    """Test the sandbox, and the packages offered to bots. Status 1 if a check does not hold."""
    from arena.environment import Environment
    from bots import packages
    from bots.referee import Referee
    from sandbox import SandboxError, bytecode, host
    from sandbox.selftest import Check

    mode = host.best_mode()
    offer = Environment(os.environ).packages("ARENA_BOT_PACKAGES")
    troubles: dict[str, str | None] = {}
    try:
        with Referee() as referee:
            checks = referee.checks()
            troubles = referee.package_troubles(offer)
    except SandboxError as error:
        checks = [Check("A confined process starts", str(error))]
    holds = not any(check.trouble for check in checks)
    advice = (bytecode.advice(mode) or _ADVICE[mode]) if holds or mode == "plain" else _BROKEN
    if holds and any(troubles.values()):
        holds, advice = False, _WITHOUT_PACKAGE
    versions = packages.versions(name for name, trouble in troubles.items() if not trouble)
    for name, trouble in troubles.items():
        label = f"{name} {versions.get(name, '')}".strip()
        checks.append(Check(f"A bot that uses {label} plays, as confined as any", trouble))
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    python = platform.python_version()
    if as_json:
        rows = [{"name": name, "ok": not trouble, "trouble": trouble} for name, trouble in checks]
        facts = {"mode": mode, "system": system, "python": python, "packages": versions}
        print_json({"ok": holds, **facts, "checks": rows, "advice": advice})
    else:
        say(f"Host: {system}, Python {python}\nSandbox: {_MODES[mode]}\n")
        print_table(
            ["Check", "Result"],
            [(name, f"FAILS: {trouble}" if trouble else "holds") for name, trouble in checks],
        )
        say(f"\n{advice}")
    if not holds:
        raise typer.Exit(1)
