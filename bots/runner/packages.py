"""Loads extra packages whole, before there is a bot whose clock could pay for it."""

import contextlib
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy

from bots import protocol
from sandbox.contracts import Channel
from sandbox.host import Mode

# These are for a package's own developers, and some do things when imported.
_UNWANTED = {"__main__", "benchmarks", "conftest", "examples", "setup", "test", "tests"}


def load(modules: Sequence[str], mode: Mode) -> None:
    # Without this, a model that was saved with n_jobs=-1 would start threads to predict.
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"
    shared = _shared_memory(mode)
    with (
        _no_other_packages({name.partition(".")[0] for name in modules}),
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for name in modules:
            importlib.import_module(name)
        for name in modules:
            # Without a fork server each process pays for this, and private parts are seldom slow.
            _import_parts(name, private=mode != "plain")
        if "scipy" in modules:
            _warm_up_scipy()
        if "threadpoolctl" in modules and "sklearn" in modules:
            _warm_up_sklearn()
    if _shared_memory(mode) - shared:
        raise RuntimeError("a package has mapped shared memory, through which bots could talk")


def ask_when_imported(names: Collection[str], channel: Channel) -> None:
    """In a process that lacks these modules, makes an import of one ask for a process with them."""
    if names:
        sys.meta_path.append(_Asker(names, channel))


class _Asker:
    def __init__(self, names: Collection[str], channel: Channel) -> None:
        self._names, self._channel = names, channel

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._names:
            # An exception could be caught by the bot, which would then play without the package.
            self._channel.send(protocol.NEEDS_PACKAGES)
            self._channel.receive()  # The referee ends this process.


class _Gate:
    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if path is None and name not in self._names and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@contextlib.contextmanager
def _no_other_packages(names: set[str]) -> Iterator[None]:
    """Packages try others that happen to be installed, and a bot can import all that is loaded."""
    gate = _Gate(names | sys.stdlib_module_names)
    sys.meta_path.insert(0, gate)
    try:
        yield
    finally:
        sys.meta_path.remove(gate)


def _import_parts(package: str, private: bool) -> None:
    for part in pkgutil.iter_modules(getattr(sys.modules.get(package), "__path__", [])):
        if part.name in _UNWANTED or (part.name.startswith("_") and not private):
            continue
        name = f"{package}.{part.name}"
        attributes = vars(sys.modules[package])
        before = {part.name: attributes[part.name]} if part.name in attributes else {}
        # Some parts are for other systems, or need packages that are not offered.
        with contextlib.suppress(Exception, SystemExit):
            importlib.import_module(name)
            # Importing a module hides a function of the same name in its package.
            attributes.update(before)
            if part.ispkg:
                _import_parts(name, private)


def _warm_up_scipy() -> None:
    scipy = sys.modules["scipy"]
    linalg, optimize = scipy.linalg, scipy.optimize
    # It has an OpenBLAS of its own, whose buffers must not count as a bot's memory.
    linalg.inv(linalg.blas.dgemm(1, numpy.eye(200), numpy.eye(200)) + 1)
    # HiGHS keeps the number of threads of its first run, by default one for every two cores.
    optimize.linprog([1], bounds=(0, 1), options={"threads": 1})
    # If this cannot read its table, as in memory mode, it goes on with wrong numbers.
    for bits in (30, 64):
        scipy.stats.qmc.Sobol(1, bits=bits)


def _warm_up_sklearn() -> None:
    # The first fit looks for the loaded BLAS and OpenMP libraries, in files that a bot cannot read.
    importlib.import_module("sklearn.cluster").KMeans(2, n_init=1).fit(numpy.eye(3))


def _shared_memory(mode: Mode) -> set[str]:
    if mode == "plain":
        return set()
    lines = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    return {line for line in lines if line.split()[1] in ("rw-s", "rwxs")}
