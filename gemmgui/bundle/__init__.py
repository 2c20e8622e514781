"""The support bundle: redacting, writing and reading it."""
