"""Extra packages in the sandbox. Loading them takes seconds, so all their tests share referees."""

import gzip
import importlib
import io
import json
import pickle
import textwrap

import msgspec
import pytest
import typer

from arena.cli.doctor import doctor
from bots import packages, protocol
from bots.match import Player
from bots.referee import Referee
from bots.referee.referee import RUNNER
from sandbox import SandboxError, host
from sandbox.forks import ForkServer
from tests.bots.corpus.canaries import canaries
from tests.bots.corpus.escapes import ESCAPES, attempt
from tests.bots.corpus.faulty import FAULTY, verdict
from tests.bots.referee.matches import BURN, STEADY, bot, faults, printed, spec

ALL = ("pandas", "scikit-learn", "scipy")
# A pickle that is never read is enough to get a process with the packages.
USES_THEM = {"model": b"\x80\x04scipy.sparse"}


def play(referee, *bots, packages=ALL, **settings):
    return referee.play(msgspec.structs.replace(spec(*bots, **settings), packages=packages))


def says(referee, code, files=None, **settings):
    report = play(referee, bot((code, STEADY), files), **settings).players[0]
    assert report.failure is None, report.failure
    return printed(report).strip()


@pytest.fixture(scope="module")
def targets():
    with canaries() as made:
        yield made


@pytest.fixture(scope="module", params=[None, "memory"], ids=["best", "memory"])
def loaded(request, targets):
    with Referee(launcher=ForkServer(RUNNER, mode=request.param)) as referee:
        yield referee


@pytest.fixture(scope="module")
def model():
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(3, n_jobs=-1, bootstrap=False)
    return forest.fit([[0], [1], [10], [11]], ["low", "low", "high", "high"])


class WithPackagesOn:
    """A referee for the corpus, whose bots all come from the server that has the packages."""

    def __init__(self, referee):
        self._referee = referee

    def play(self, match):
        first, *others = match.players
        files = {**first.submission.files, **USES_THEM}
        submission = msgspec.structs.replace(first.submission, files=files)
        players = [Player(first.label, submission), *others]
        return self._referee.play(msgspec.structs.replace(match, players=players, packages=ALL))


def test_the_corpus_passes_with_the_packages_on(loaded, targets):
    referee = WithPackagesOn(loaded)
    witness = spec(("import sys; print('sklearn.svm' in sys.modules)", STEADY))
    assert printed(referee.play(witness).players[0]) == "True\n"
    escapes = {name: attempt(referee, escape, targets) for name, escape in ESCAPES.items()}
    assert escapes == dict.fromkeys(ESCAPES, "refused")
    verdicts = {name: verdict(referee, faulty) for name, faulty in FAULTY.items()}
    assert verdicts == {name: faulty[:2] for name, faulty in FAULTY.items()}


def test_they_pass_the_self_test(loaded):
    assert loaded.package_troubles(ALL) == dict.fromkeys(ALL)


def test_scipy_works_within_little_memory(loaded):
    code = """
        import numpy, scipy
        from scipy.sparse.linalg import spsolve
        print(round(scipy.optimize.minimize(lambda x: (x[0] - 3) ** 2, [0]).x[0]))
        print(scipy.optimize.linprog([-1], A_ub=[[2]], b_ub=[8]).x[0], scipy.stats.norm.cdf(0))
        print(spsolve(2 * scipy.sparse.identity(2, format="csc"), numpy.ones(2))[0])
        print(round(scipy.linalg.svd(5 * numpy.eye(150))[1][0]), scipy.fft.fft([1, 1])[0].real)
    """
    assert says(loaded, code, memory_mb=16).split() == ["3", "4.0", "0.5", "0.5", "5", "2.0"]


def test_scipy_needs_no_threads_or_files_later(loaded):
    code = """
        import scipy, warnings
        warnings.simplefilter("ignore")
        # HiGHS refuses a second number of threads, so it keeps the one on a host of any size.
        for threads in (2, 1):
            print(scipy.optimize.linprog([1], options={"threads": threads}).success)
        print(*scipy.stats.qmc.Sobol(2, scramble=False).random(4)[2])
    """
    assert says(loaded, code).split() == ["False", "True", "0.75", "0.25"]


def test_scikit_learn_fits_and_pandas_reads(loaded):
    code = """
        import pandas
        from sklearn import cluster, ensemble, linear_model, neighbors, neural_network, svm
        table = pandas.read_csv("games.csv")
        print(table.groupby("won").chips.mean().to_dict())
        for kind in (
            linear_model.LogisticRegression(),
            svm.SVC(),
            neighbors.KNeighborsClassifier(1, n_jobs=4),
            ensemble.HistGradientBoostingClassifier(max_iter=5, min_samples_leaf=1),
        ):
            print(*kind.fit(table[["chips"]], table.won).predict(table[["chips"]]), sep="")
    """
    said = says(loaded, code, {"games.csv": "chips,won\n1,0\n3,0\n9,1\n11,1\n"}, memory_mb=32)
    assert said.splitlines() == ["{0: 2.0, 1: 10.0}", *["0011"] * 4]


@pytest.mark.parametrize("saved", ["pickle", "gzip", "joblib"])
def test_a_saved_model_loads_though_no_line_imports_its_package(loaded, model, saved):
    import joblib

    compressed = io.BytesIO()
    joblib.dump(model, compressed, compress=3)
    data, loading = {
        "pickle": (pickle.dumps(model), "import pickle; m = pickle.load(open('m', 'rb'))"),
        "gzip": (
            gzip.compress(pickle.dumps(model)),
            "import gzip, pickle; m = pickle.load(gzip.open('m'))",
        ),
        "joblib": (compressed.getvalue(), "import joblib; m = joblib.load('m')"),
    }[saved]
    assert says(loaded, f"{loading}; print(*m.predict([[0], [12]]))", {"m": data}) == "low high"


def test_no_import_is_left_for_a_bot_to_pay_for(loaded):
    code = """
        import sys
        def game_over(view):
            before = set(sys.modules)
            import pandas, scipy, sklearn
            from sklearn.ensemble import GradientBoostingRegressor
            for package in (scipy, sklearn):
                [getattr(package, name) for name in package.__all__]
            table = pandas.DataFrame({"a": [1, 2, 3], "b": [2.0, 4.0, 7.0]})
            GradientBoostingRegressor(n_estimators=2).fit(table[["a"]], table.b)
            table.describe().to_string(), table.to_csv(), table.merge(table).pivot_table("b", "a")
            print(sorted(set(sys.modules) - before))
    """
    assert says(loaded, code, time_ms=5000) == "[]"


def test_bots_that_do_not_use_them_get_a_process_without_them(loaded):
    looks = "import sys  # but not scipy\nprint('sci' 'py' in sys.modules)", STEADY
    result = play(loaded, bot(looks), bot(looks, USES_THEM), bot(looks, {"notes": "import scipy"}))
    assert list(map(printed, result.players)) == ["False\n", "True\n", "False\n"]


def test_a_package_that_is_not_offered_cannot_be_imported(loaded):
    for offer in (), ("six",):
        source = "import scipy", STEADY
        failure = (
            play(loaded, bot(source, {"model": b"\x80six.moves"}), packages=offer)
            .players[0]
            .failure
        )
        assert (failure.cause, failure.module, failure.packages) == (
            "missing-module",
            "scipy",
            offer,
        )


def test_nothing_else_that_is_installed_comes_with_them(loaded):
    code = f"""
        import scipy, sys
        print([name for name in ("pytest", "rich", "jinja2", "django") if name in sys.modules])
        for path in {[pytest.__file__, importlib.import_module("six").__cached__]!r}:
            try:
                open(path)
            except OSError:
                print("refused")
    """
    assert says(loaded, code).split() == ["[]", "refused", "refused"]


HIDDEN = """
def hidden():
    try:
        return __import__(
            "xis"[::-1]
        ).__name__
    except ImportError:
        return "missing"
"""


@pytest.mark.parametrize("mode", [None, "plain"])
def test_an_import_that_the_files_do_not_show_works_at_any_stage(referee_with, mode):
    stages = [
        f"print(hidden())\n{STEADY}",
        """
        def act(view):
            if len(view.history) > 6:
                assert hidden() == "six" and view.history[0].seat == 0
            return view.legal_actions[0]
        def game_over(view):
            print(hidden(), len(view.history))
        """,
        f"def game_over(view): print(hidden(), len(view.history))\n{STEADY}",
    ]
    result = play(referee_with(mode), *(bot((HIDDEN, each)) for each in stages), packages=("six",))
    moves = len(result.games[0].record.actions)
    assert faults(result) == [{}] * 3
    assert list(map(printed, result.players)) == ["six\n", *[f"six {moves}\n"] * 2]


def test_asking_for_packages_gains_no_time(referee_with):
    code = """
        def act(view):
            burn(0.06)
            hidden()
            print(view.time_left)
            raise ValueError
    """
    result = play(referee_with(), bot((HIDDEN, BURN, code)), packages=("six",), time_ms=200)
    assert 0 < float(printed(result.players[0])) < 0.14


@pytest.mark.parametrize("offer", [(), ("six",)])
def test_asking_again_and_again_is_a_fault(referee_with, offer):
    code = f"import os\ndef act(view): os.write(4, {protocol.NEEDS_PACKAGES!r}); os.read(3, 1)"
    assert play(referee_with(), code, packages=offer).players[0].failure.cause == "protocol"


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def install(name, files, requires=()):
        record = tmp_path / f"{name}-1.0.dist-info"
        needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
        files |= {f"{record.name}/METADATA": f"Name: {name}\nVersion: 1.0\n{needs}"}
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(textwrap.dedent(text))
        (record / "RECORD").write_text("".join(f"{path},,\n" for path in files))

    return install


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        (
            "threaded",
            "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()",
            "thread",
        ),
        ("sharing", "import mmap; BOARD = mmap.mmap(-1, 4096)", "shared memory"),
        ("broken", "import its_missing_library", "its_missing_library"),
    ],
)
def test_an_unsafe_or_broken_package_is_the_platforms_failure(install, name, code, reason):
    install(name, {f"{name}.py": code})
    with Referee() as referee:
        with pytest.raises(SandboxError, match=reason):
            play(referee, (f"import {name}", STEADY), packages=(name,))
        assert faults(play(referee, packages=(name,))) == [{}] * 3


@pytest.mark.skipif(host.best_mode() != "landlock", reason="needs Landlock")
def test_a_shared_folder_is_opened_only_as_far_as_it_is_offered(install, tmp_path):
    install(
        "ours",
        {"firm/ours/__init__.py": "", "firm/ours/data": "open"},
        ["helper", "no; os_name == 'x'"],
    )
    install("helper", {"helper.py": "NAME = 'helper'"})
    install("theirs", {"firm/theirs/__init__.py": ""})
    assert packages.versions(["ours"]).keys() == {"numpy", "ours", "helper"}
    code = f"""
        import firm.ours, helper
        print(helper.NAME, open(firm.ours.__path__[0] + "/data").read())
        try:
            open("{tmp_path}/firm/theirs/__init__.py")
        except PermissionError:
            print("refused")
    """
    with Referee() as referee:
        assert says(referee, code, packages=("ours",)).split() == ["helper", "open", "refused"]


@pytest.mark.parametrize(
    ("code", "is_used"),
    [
        ("import os, scipy.stats as st", True),
        ("def act(view):\n    from sklearn import (\n        svm)", True),
        ("import importlib; importlib.import_module('pandas')", True),
        ("from brain import think", True),
        ("if __name__ == '__main__':\n    pass\n\nimport joblib", True),
        ("import numpy  # not scipy\npandas = 2", False),
        ("if __name__ == '__main__':\n    print()\n\n    import pandas, train\n", False),
    ],
)
def test_use_is_seen_in_the_code_that_a_bot_runs(code, is_used):
    files = {
        "train.py": "import sklearn",
        "brain/__init__.py": "from .deep import think",
        "brain/deep.py": "import scipy",
    }
    assert packages.bundle(ALL).is_used_by(bot(code, files)) == is_used


def test_doctor_tests_the_offer(monkeypatch, capsys):
    monkeypatch.setenv("ARENA_BOT_PACKAGES", "six sklearn")
    with pytest.raises(typer.Exit):
        doctor(as_json=True)
    report = json.loads(capsys.readouterr().out)
    *others, six, sklearn = report["checks"]
    assert all(check["ok"] for check in (*others, six))
    assert "is called scikit-learn" in sklearn["trouble"]
    assert (report["ok"], list(report["packages"])) == (False, ["numpy", "six"])


def test_names_are_read_as_pip_reads_them():
    assert packages.chosen(["SciPy", " scikit_learn", "numpy", "scipy"]) == ALL[1:]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sklearn", "is called scikit-learn"),
        ("scipyy", "scipyy is not installed"),
        ("scipy==1.15", "without a version"),
        ("a|b", "not a package's name"),
    ],
)
def test_a_bad_name_is_explained(name, words):
    with pytest.raises(packages.PackageError, match=words):
        packages.chosen([name])
