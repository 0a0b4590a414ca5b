"""The Python and packages that bots are run with, as the workers report them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from platform import python_version

from django.conf import settings
from django.utils.text import get_text_list

from arena.matches.workers import installed, live_workers
from bots import packages


@dataclass(frozen=True)
class Runtime:
    names: tuple[str, ...]
    """numpy, and the packages asked for."""
    python: str
    versions: dict[str, str]
    """Of those, and of what they depend on."""
    varies: bool = False
    """Some workers have other versions."""

    @property
    def offered(self) -> list[str]:
        return [f"{name} {self.versions.get(name, '(not installed)')}" for name in self.names]

    @property
    def install(self) -> str:
        return packages.install_line(self.versions)


def runtime_for(names: Collection[str]) -> Runtime:
    """That of the workers which have these packages. With none of them alive, that of this host."""
    wanted, found = (packages.ALWAYS_THERE, *names), []
    for worker in live_workers().exclude(python="").order_by("name"):
        if worker.packages.keys() >= set(names):
            found.append((worker.python, _merged(worker.packages[name] for name in wanted)))
    if found:
        usual = max(found, key=found.count)
        return Runtime(wanted, *usual, varies=found.count(usual) < len(found))
    return Runtime(wanted, python_version(), _merged(installed(wanted).values()))


def _merged(each: Iterable[dict[str, str]]) -> dict[str, str]:
    return dict(sorted(pair for versions in each for pair in versions.items()))


def shortage(names: Collection[str]) -> str:
    """A sentence, if workers are alive but none of them can play with all these packages."""
    had = [set(each) for each in live_workers().values_list("packages", flat=True)] if names else []
    if not had or any(each >= set(names) for each in had):
        return ""
    if nowhere := sorted(set(names).difference(*had)):
        return f"No worker has {get_text_list(list(nowhere), 'or')}, so play waits."
    return f"No worker has all of {get_text_list(sorted(names), 'and')}, so play waits."


def is_withdrawn(names: Collection[str]) -> bool:
    """Whether the operator means one of these packages to be gone."""
    return not set(names) <= set(settings.ARENA_BOT_PACKAGES) and bool(shortage(names))
