from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_in(action):
    """How many queries `action()` makes."""
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)
