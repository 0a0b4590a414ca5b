import subprocess
import sys

from arena.environment import CHECKOUT

EXAMPLE = CHECKOUT / "examples" / "kuhn-poker"


def install_example(folder):
    """Into a folder for PYTHONPATH, so that no other test meets the game."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder, EXAMPLE]
    subprocess.run(install, check=True, capture_output=True)
    return folder
