"""Tests that go over every route of the site, pages and API alike."""
