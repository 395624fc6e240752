"""Reviews and analysis in a running room. The engine works in processes apart, so that no table waits for it."""
