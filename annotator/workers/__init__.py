"""Running work on Celery workers. Each feature keeps its own Celery tasks, in its `tasks.py`."""
