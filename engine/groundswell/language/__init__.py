"""Languages, tokens, tags, sentences, dependencies, names and chunks."""
