"""Finds and fixes the cause of TensorFlow GPU failures, by experiment."""

__version__ = "1.0.0"
SCHEMA = 1  # of the JSON that the commands print
