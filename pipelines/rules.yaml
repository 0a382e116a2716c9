description: Opinions from word lists and grammars alone, with no learned sentiment.

steps:
  - language
  - when: {language: en}
    steps:
      - tokeniser
      - tagger
      - chunks
      - coreference
      - use: flexible_gazetteer
        path: groundswell:gazetteers/en/roots.def
        pos_feature: minorType
        feature_separator: "\t"
      - use: flexible_gazetteer
        path: groundswell:gazetteers/en/function_words.def
        feature_separator: "\t"
      - use: gazetteer
        path: groundswell:gazetteers/en/exact.def
        case_sensitive: false
        feature_separator: "\t"
      - use: grammar
        path: groundswell:rules/en/main.jape
  - aggregate
