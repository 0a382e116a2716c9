# Each text, with all the individual opinions that it must give: the phrase, its sign, and any other features.

Plain reporting:
  The council met on Tuesday and approved the budget.: []
  Maria Lopez won the seat by 300 votes.: []
  Two people were injured in the crash.: []
  The party supports a number of changes to social security.: []
  Ask someone like me.: []
  See http://example.org/awesome for the times.: []

Scores:
  The bridge is ugly.: [{phrase: ugly, score: -0.5, target: bridge, targetKind: term}]
  The bridge is very ugly.: [{phrase: very ugly, score: -0.75, target: bridge}]
  The bridge is not ugly.: [{phrase: not ugly, score: 0.25, target: bridge}]
  The soup was not very good.: [{phrase: not very good, score: -0.4, target: soup}]
  The soup was not only good but cheap.: [{phrase: good, polarity: positive}, {phrase: cheap, polarity: positive}]
  The service has never been better.: [{phrase: better, polarity: positive, target: service}]
  The room was lovely but dirty.: [{phrase: lovely, score: 0.3}, {phrase: dirty, score: -0.625}]
  The damn printer is on again.: [{phrase: damn, polarity: negative, target: printer}]
  Is the soup good?: []
  If the film is good, we will stay.: []
  "I love Mondays #sarcasm": [{phrase: love, polarity: negative, sarcastic: true}]
  "So #not happy": [{polarity: negative, sarcastic: null}]
  Home at last 😍: [{phrase: 😍, polarity: positive, sarcastic: null}]

Targets:
  The battery life is terrible.: [{target: battery life, targetKind: term}]
  It was a dull debate.: [{target: debate, targetKind: event}]
  That was a terrible thing.: [{target: null}]
  You are an idiot.: [{target: null}]
  Tuesday was awful.: [{target: null}]
  Maria Lopez spoke. She was brilliant.: [{target: Maria Lopez, targetKind: person}]
  Maria Lopez betrayed Tom Baker.: [{target: Maria Lopez, polarity: negative}]
  Tom Baker was betrayed.: [{target: null}]
  Maria Lopez's plan is reckless.: [{target: plan}, {target: Maria Lopez}]
  The tram is better than the bus.: [{target: tram, polarity: positive}, {target: bus, polarity: negative}]
  I am so sad about Maria Lopez's death.:
    - {phrase: so sad, target: death of Maria Lopez, targetKind: event}
    - {phrase: death, target: death of Maria Lopez}

Holders:
  The plan is reckless.: [{holder: null}]
  Maria Lopez criticised Tom Baker.: [{holder: Maria Lopez, target: Tom Baker, polarity: negative}]
  Maria Lopez said that the plan was reckless.: [{holder: Maria Lopez, target: plan}]
  “The plan is reckless,” Maria Lopez said.: [{holder: Maria Lopez, target: plan}]
