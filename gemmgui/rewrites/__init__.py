"""Rewrites a program of an earlier year for the installed packages. It runs nothing and writes nothing."""
