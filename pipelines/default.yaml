description: Opinions with their targets and holders, in English text.

steps:
  - language
  - when: {language: en}
    steps:
      - tokeniser
      - tagger
      - chunks
      - coreference
