"""The user's program as its owner runs it. Everything here reads, and nothing runs."""
