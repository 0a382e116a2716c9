"""The shipped grammars and page hints, one folder a language."""
