"""The course's exercise files, as `gridlib.exercises.lessons.lesson09`. They hold the solutions."""

from gridlib.paths import course_exercise_folders

# A module with a `__path__` is a package, and Python looks for its modules in those folders.
__path__ = [str(folder) for folder in course_exercise_folders()]
