description: The annotation types and features that grammars written for GATE's ANNIE expect. The text must be English.

steps:
  - use: reset
    types: [Lookup, Split, Person, Location, Organization, Date, Money, Percent]
  - tokeniser
  - spaces
  - tagger
  - coreference
  - use: gazetteer
    path: groundswell:gazetteers/annie/lists.def
  - use: grammar
    path: groundswell:rules/annie/main.jape
