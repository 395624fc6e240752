import os

# It installs every library and compiles the engine from nothing.
collect_ignore = [] if os.environ.get("BACKROOM_FULL_TESTS") == "1" else ["test_image.py"]
