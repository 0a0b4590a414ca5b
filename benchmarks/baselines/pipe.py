"""The least that a decision in another process can cost."""

import os
import time


def round_trip_seconds(trips: int = 30_000) -> float:
    """One byte to a Python process that echoes it, and back."""
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    if (child := os.fork()) == 0:
        os.close(requests)
        while message := os.read(their_requests, 1):
            os.write(their_replies, message)
        os._exit(0)
    began = 0.0
    for trip in range(-1000, trips):
        if trip == 0:
            began = time.perf_counter()
        os.write(requests, b"x")
        os.read(replies, 1)
    seconds = time.perf_counter() - began
    for descriptor in (their_requests, requests, replies, their_replies):
        os.close(descriptor)
    os.waitpid(child, 0)
    return seconds / trips
