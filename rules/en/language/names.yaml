# What the taggers and name coreference know about English names. Words are in lower case, without full stops.

# Left off the start and the end of a name that a tagger found.
articles: the
possessives: "'s '"

# Not part of a person's name.
titles: >-
  mr mrs ms miss mx dr doctor prof professor sir dame lord lady madam
  president vice prime minister chancellor premier secretary senator sen representative rep congressman
  congresswoman speaker governor gov mayor councillor councilor cllr councilman councilwoman ambassador
  chairman chairwoman commissioner director chief justice judge attorney sheriff officer detective inspector
  general gen colonel col major maj captain capt lieutenant lt sergeant sgt admiral adm
  reverend rev father pastor bishop archbishop cardinal rabbi imam coach

# "Mrs. Clinton" is not "Bill Clinton". The first names are in male_names.lst and female_names.lst.
titles_by_sex:
  male: mr sir lord
  female: mrs ms miss dame lady madam

# "Donald Trump Jr." is not "Donald Trump".
generations: jr sr ii iii iv

# A person brought in by one of these ("his wife, Ann Romney") is not who the bare surname means.
relatives: wife husband son daughter brother sister father mother widow lady

# "Apple Inc." is also "Apple".
company_endings: inc incorporated corp corporation co company ltd limited llc llp plc group holdings gmbh ag sa

# An acronym may leave these out: "Federal Bureau of Investigation" is "FBI".
minor_words: of the and for on in to at &

# The kind of Entity for each label that a spaCy pipeline may give. Other labels, such as dates, are dropped.
spacy_kinds:
  PERSON: person
  PER: person
  ORG: organization
  GPE: location
  LOC: location
  FAC: location
  EVENT: event
  NORP: group
  PRODUCT: product
  WORK_OF_ART: work
  LAW: law
