"""Judging poker hands: equity against known hands and against ranges, and the census of the ranks."""
