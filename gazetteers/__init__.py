"""The shipped word lists, one folder a language."""
