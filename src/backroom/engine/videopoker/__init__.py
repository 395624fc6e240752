"""Exact analysis of video poker, in whole numbers, for any pay table. Nothing here needs compiling."""
