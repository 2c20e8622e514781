"""Runs the probe, trials of fixes and the user's script, each in a fresh process."""
