"""Django settings for the tests."""

SECRET_KEY = "tests"
