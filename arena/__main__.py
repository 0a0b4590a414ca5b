"""`python -m arena`, for when the `arena` command is not on the PATH."""

import sys

# A bot called random.py or games.py in the working folder would stand in for that module.
if not sys.flags.safe_path:
    del sys.path[0]

from arena.cli.main import main

main()
