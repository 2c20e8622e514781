"""Turns the text of a log into facts."""
