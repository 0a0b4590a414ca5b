"""What runs in the background: the Celery worker, and the scheduler."""
