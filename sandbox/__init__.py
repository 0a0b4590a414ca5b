"""Processes that run strangers' code. This package knows bytes, not games.

    parent --exec--> fork server --fork--> a child for each seat
       |                                      ^
       +----- requests, replies and output ---+

The fork server starts with a clean environment and loads the runtime once. It never holds a
secret or a bot's code. Each child confines itself (`policy` says how) and reports that it has;
only then does the parent hand it anything. From there on the child is hostile: the parent reads
its clock from outside, caps what it sends, and takes any trouble as the child's own (`Stopped`).
Trouble before that, or with the fork server, is the platform's (`SandboxError`).
"""

from sandbox.errors import SandboxError, Stopped
from sandbox.host import available

__all__ = ["SandboxError", "Stopped", "available"]
