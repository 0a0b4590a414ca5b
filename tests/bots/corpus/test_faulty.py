import tracemalloc

import pytest

from tests.bots.corpus.faulty import FAULTY, verdict


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_bot_loses_its_own_game_and_nothing_else(confined, name):
    assert verdict(confined, FAULTY[name]) == (FAULTY[name].kind, FAULTY[name].cause)


@pytest.mark.parametrize(
    "name",
    ["raises", "ends quietly", "answers None", "loops", "sleeps", "takes all memory at once"],
)
def test_the_four_faults_are_also_found_without_a_sandbox(referee_with, name):
    assert verdict(referee_with("plain"), FAULTY[name]) == (FAULTY[name].kind, FAULTY[name].cause)


@pytest.mark.pitfall("endless output held up the queue")
@pytest.mark.parametrize("name", ["prints for ever", "replies for ever"])
def test_endless_output_ends_the_game_and_does_not_pile_up_in_the_referee(confined, name):
    verdict(confined, FAULTY["raises"])  # So that nothing is imported while memory is traced.
    tracemalloc.start()
    try:
        found = verdict(confined, FAULTY[name])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == (FAULTY[name].kind, FAULTY[name].cause)
    assert peak < 1_000_000
