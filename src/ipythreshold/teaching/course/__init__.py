"""The lessons, one a module. After editing one, run ``python scripts/make_course.py``."""
