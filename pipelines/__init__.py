"""The shipped pipeline files."""
