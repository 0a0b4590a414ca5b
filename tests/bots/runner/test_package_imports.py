"""However a bot's files import each other, it plays."""

import pytest

from tests.bots.runner.uploads import ACT, lines_printed, refusal

VALUE = "N = 7\n"
SHOW = "\nprint(N)" + ACT
LATE = "def act(view):\n    {}\n    print(N)\n    return view.legal_actions[0]\n"

LAYOUTS = {
    "a package": {"p/__init__.py": "", "p/bot.py": "from .v import N" + SHOW, "p/v.py": VALUE},
    "no __init__": {"p/bot.py": "from . import v\nN = v.N" + SHOW, "p/v.py": VALUE},
    "its contents": {"bot.py": "from .sub.v import N" + SHOW, "sub/v.py": VALUE},
    "an odd folder": {"My v1.2 (1)/bot.py": "from .v import *" + SHOW, "My v1.2 (1)/v.py": VALUE},
    "an odd entry": {"p/bot v1.2.py": "from .v import N" + SHOW, "p/v.py": VALUE},
    "from __init__": {"p/__init__.py": VALUE, "p/bot.py": "from . import N" + SHOW},
    "__init__ imports the entry": {
        "p/__init__.py": "from .bot import act",
        "p/bot.py": "from .v import N" + SHOW,
        "p/v.py": VALUE,
    },
    "the entry is __init__": {"p/__init__.py": "from .v import N" + SHOW, "p/v.py": VALUE},
    "__init__ names act": {
        "p/__init__.py": "from .v import choose as act",
        "p/v.py": VALUE + SHOW.replace("def act", "def choose"),
    },
    "the entry is __main__": {
        "p/__main__.py": "from .v import N" + SHOW + "if __name__ == '__main__': input()",
        "p/v.py": VALUE,
    },
    "a parent": {"x/p/agents/bot.py": "from ..lib.v import N" + SHOW, "x/p/lib/v.py": VALUE},
    "a parent with no name": {"agents/bot.py": "from .. import v\nN = v.N" + SHOW, "v.py": VALUE},
    "a helper's relative import": {
        "bot.py": "from helper import N" + SHOW,
        "helper.py": "from .v import N",
        "v.py": VALUE,
    },
    "a subpackage's parent": {
        "bot.py": "from sub.helper import N" + SHOW,
        "sub/helper.py": "from ..v import N",
        "v.py": VALUE,
    },
    "its own name": {"p/bot.py": "from p.v import N" + SHOW, "p/v.py": VALUE},
    "its own name, twice": {"p/p.py": "import p.v\nN = p.v.N" + SHOW, "p/v.py": VALUE},
    "the zip's name": {"bot.py": "from upload.v import N" + SHOW, "v.py": VALUE},
    "a name with a suffix": {
        "p-main/bot.py": "from p import v\nN = v.N" + SHOW,
        "p-main/v.py": VALUE,
    },
    "the zip's __init__": {"bot.py": "from upload import N" + SHOW, "__init__.py": VALUE},
    "a continued line": {"p/bot.py": "from .v \\\n  import N" + SHOW, "p/v.py": VALUE},
    "a lost name": {"__init__.py": "", "bot.py": "from p.v import N" + SHOW, "v.py": VALUE},
    "named as the runner": {"bots/bot.py": "from bots.v import N" + SHOW, "bots/v.py": VALUE},
    "named as the library": {
        "games/bot.py": "from games import View\nfrom .v import N" + SHOW,
        "games/v.py": VALUE,
    },
    "a module named as the library's": {
        "p/bot.py": "import random\nrandom.seed(1)\nfrom .random import N" + SHOW,
        "p/random.py": VALUE,
    },
    "in src": {
        "x/pyproject.toml": "",
        "x/src/p/bot.py": "from p.helper import N" + SHOW,
        "x/src/p/helper.py": "from common.v import N",
        "x/src/common/v.py": VALUE,
    },
    "through src": {"src/p/bot.py": "from src.p.v import N" + SHOW, "src/p/v.py": VALUE},
    "beside src": {"bot.py": "from p.v import N" + SHOW, "src/p/v.py": VALUE},
    "by sys.path": {
        "a/bot.py": "import sys\nsys.path.append('..')\nfrom common import N" + SHOW,
        "common.py": VALUE,
    },
    "by importlib": {
        "p/bot.py": "import importlib\nN = importlib.import_module('.v', __package__).N" + SHOW,
        "p/v.py": VALUE,
    },
    "either of two ways": {
        "p/bot.py": "try: from .v import N\nexcept ImportError: from p.v import N" + SHOW,
        "p/v.py": VALUE,
    },
    "in act": {"p/bot.py": LATE.format("from .v import N"), "p/v.py": VALUE},
    "in act, by name": {"p/bot.py": LATE.format("from p.v import N"), "p/v.py": VALUE},
    "with data": {
        "p/bot.py": "from .v import N" + SHOW,
        "p/v.py": "N = int(open('a.txt').read()) + int(open('../data/b.txt').read())",
        "p/a.txt": "3",
        "data/b.txt": "4",
    },
    "under a driver": {
        "main.py": "from p import bot\nprint(bot.act(input()))",
        "p/bot.py": "from .v import N" + SHOW,
        "p/v.py": VALUE,
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_package_plays(confined, layout):
    assert lines_printed(confined, LAYOUTS[layout]) == ["7"]


def test_a_module_is_the_same_by_each_of_its_names(any_referee):
    source = "from . import v\nimport v as a, p.v as b, src.p.v as c\nprint(v is a is b is c)"
    assert lines_printed(any_referee, {"src/p/bot.py": source + ACT, "src/p/v.py": ""}) == ["True"]


def test_a_late_import_finds_the_module_that_is_loaded(referee):
    source = "import v\nv.N = 8\n" + LATE.format("from .v import N")
    assert lines_printed(referee, {"p/bot.py": source, "p/v.py": VALUE}) == ["8"]


def test_a_bot_that_can_do_without_its_package_plays_as_a_script(confined):
    source = """
        import os
        try:
            from .v import N
        except ImportError:
            N = 0
        print(N, __name__, __package__, os.path.exists("../other.txt"))
        def better():
            from .v import N
        def act(view):
            try:
                better()
            except Exception as error:
                print(error)
            return view.legal_actions[0]
    """
    files = {"p/bot.py": source, "p/v.py": VALUE, "p/__init__.py": "print('run')", "other.txt": ""}
    assert lines_printed(confined, files) == [
        "0 bot None False",
        "attempted relative import with no known parent package",
    ]


def test_a_fault_in_a_package_has_its_own_file_and_line(referee):
    message = refusal(referee, {"p/bot.py": "from .v import N" + ACT, "p/v.py": "\n1 / 0"})
    assert message.startswith("The bot crashed in p/v.py, line 2: ZeroDivisionError")
    assert "relative import" not in message
    assert "importlib" not in message
