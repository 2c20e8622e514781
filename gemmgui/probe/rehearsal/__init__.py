"""Runs the user's whole program in a safe place, with its training cut short. See docs/rehearsals.md.

startup/sitecustomize.py loads this package, under a name of its own, in every Python of a rehearsal. It
imports little of the standard library, since the program may have a module named like any of it.
"""
