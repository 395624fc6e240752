"""The trainers and the tutor in a running room."""
