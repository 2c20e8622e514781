"""Finds and fixes the cause of TensorFlow GPU failures, by experiment."""

__version__ = "1.0.0"
