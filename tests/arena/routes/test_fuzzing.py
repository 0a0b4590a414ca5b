"""Schemathesis sends each operation of the API's description valid and invalid requests.

ARENA_TEST_EXAMPLES sets how many of each kind, for a longer run.
"""

import os
from collections import Counter
from itertools import pairwise

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from arena.accounts.tokens import create_token
from tests.arena.routes import world

EXAMPLES = int(os.environ.get("ARENA_TEST_EXAMPLES", "2"))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture
def description(db, monkeypatch):
    # The test's transaction must outlast each request.
    monkeypatch.setattr(BaseDatabaseWrapper, "close_if_unusable_or_obsolete", lambda self: None)
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())


def real_parameters(path, values):
    words = path.split("/")
    return {
        name: values.get(name) or values[before]
        for before, word in pairwise(words)
        if (name := word.strip("{}")) != word
    }


def fuzz(operation, mode, headers, parameters, statuses):
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(generation_mode=mode, **parameters))
    def attempt(case):
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    attempt()


def test_no_request_gets_a_server_error_or_an_answer_that_is_not_described(
    description, owner, teammate, organiser, run_jobs
):
    values = world.build(owner, teammate, organiser, run_jobs)
    # The owner is made an organiser too, so that one token gets past every door.
    owner.is_organiser = True
    owner.save()
    owner.organised.add(*organiser.organised.all())
    headers = {"Authorization": f"Token {create_token(owner, 'Fuzzing')[1]}"}
    headers["Accept-Encoding"] = "identity"  # The in-process client does not decompress.
    statuses = Counter()
    for found in description.get_all_operations():
        operation = found.ok()
        real = {"path_parameters": real_parameters(operation.path, values)}
        fuzz(operation, schemathesis.GenerationMode.POSITIVE, headers, real, statuses)
        if operation.body or operation.query:
            fuzz(operation, schemathesis.GenerationMode.NEGATIVE, headers, real, statuses)
    assert statuses[200] > 30 and statuses[201] > 0 and statuses[400] > 30
