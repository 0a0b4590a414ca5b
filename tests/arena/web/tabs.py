import pytest
from playwright.sync_api import expect


@pytest.fixture
def tab(browser):
    """Like `page`, for tests in which requests fail: only a script's own error fails the test."""
    expect.set_options(timeout=60_000)
    context = browser.new_context(locale="en-US", reduced_motion="reduce")
    context.set_default_timeout(60_000)
    errors = []
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    yield context.new_page()
    context.close()
    assert errors == []
