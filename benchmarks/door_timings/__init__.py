"""The cases of `doors.py`. They use only what is public."""
