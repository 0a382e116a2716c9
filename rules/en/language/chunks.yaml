# How chunks are read off the dependency tree: Penn tags, and the relations of spaCy's English models.
# A chunk reaches left from its head over children in `joins`. Those in `bridges` count only between them.

noun:
  tags: NN NNS NNP NNPS PRP
  # A word in one of these relations is part of another's chunk.
  never: compound nmod amod poss nummod quantmod
  joins: det predet poss amod compound nmod nummod quantmod
  bridges: punct advmod npadvmod cc neg

# The part of a noun chunk that is its `name`.
term:
  joins: compound
  hyphens: HYPH
  # Heads that stay as they are written: "United States" is no plural of a term.
  proper: NNP NNPS

verb:
  tags: VB VBD VBG VBN VBP VBZ MD
  never: aux auxpass amod compound prep
  joins: aux auxpass neg
  bridges: advmod
  # Taken in on the right: "is not", "gave up".
  follows: neg prt
  negation: neg
  passive: auxpass nsubjpass csubjpass agent
  auxiliary: aux
  modal_tags: MD
