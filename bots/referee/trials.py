"""Bots that must be able to play on any host, for the self-test."""

from bots import packages
from bots.submission import Submission

ORDINARY = Submission(
    {
        "bot.py": b"""
import colorsys, numpy
WEIGHTS = numpy.loadtxt("weights.txt") @ numpy.eye(2)
def act(view):
    return view.sample().legal_actions()[WEIGHTS.argmax()]
""",
        "weights.txt": b"1 0",
    },
    "bot.py",
)

# Work that reaches these packages' native libraries. Others are only imported.
_USES = {
    "scipy": """
from scipy import linalg, optimize, stats
linalg.inv(numpy.eye(100) + 1), optimize.linprog([1], bounds=(0, 1)), stats.norm.cdf(0)
""",
    "scikit-learn": """
from sklearn import cluster, ensemble
cluster.KMeans(2).fit(numpy.eye(4))
ensemble.RandomForestClassifier(2, n_jobs=2).fit(numpy.eye(2), [0, 1]).predict(numpy.eye(2))
""",
    "pandas": """
pandas.read_csv("table.csv").groupby("key").sum()
""",
}


def user_of(package: str) -> Submission:
    lines = (
        *(f"import {module}" for module in ("numpy", *packages.bundle((package,)).modules)),
        _USES.get(package, ""),
        "def act(view): return view.legal_actions[0]",
    )
    files = {"bot.py": "\n".join(lines).encode(), "table.csv": b"key,value\na,1\na,2\n"}
    return Submission(files, "bot.py")
