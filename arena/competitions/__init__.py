"""Competitions: their settings, members, teams and entries, and who may see what.

Functions that change one first call its `lock()`, so two schedulers, or a scheduler and an
organiser, take turns. They do not check who is asking unless they say so: pages and API find their
objects through `arena.lookups`. All of this holds for the packages above this one too.
"""
