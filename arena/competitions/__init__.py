"""Competitions: who may enter and see them, their finals, and the record of what was decided.

Functions that change a competition first call `locking.lock`, so two schedulers, or a scheduler
and an organiser, take turns. They do not check who is asking unless they say so: pages and API
find their objects through `access`.
"""
