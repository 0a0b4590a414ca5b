"""The REST API under /api/v1/. It is thin: the apps' functions do the work and decide access."""
