"""Remakes the poker solver's only data: python tools/starting_equities.py FILE"""

import sys

import numpy as np

from backroom.training.starting_equities import distinct_boards, equities

np.save(sys.argv[1], equities(*distinct_boards()).astype(np.float16))
