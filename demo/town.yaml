# FICTION. Saltmere, its newspaper and everyone in it are invented. make_archive.py turns this file into the demo's WARC.

site: saltmere-gazette.example
paper: The Saltmere Gazette
notice: Fiction, written for the Groundswell demo. The town and everyone in it are invented.
first_story: 2019-01-08
reporters: [Ines Halloway, Tobias Wren]
readers: [harbourwatcher, gull_lady, OldPilot, netmender, quayside_kim, samphire, northpier, tideturner, mudlark,
          lamplighter, WindyRidge, cobblestone, dunlin, ropewalk, beacon_hill, saltpan, creel42, marshmallow]

# One story a week: its headline and its text.
stories:
  - [New Year swim draws two hundred, "Two hundred people ran into the sea from the north beach on New Year's Day. The water measured seven degrees. Mayor Odile Farthing started the swim with the old harbour bell."]
  - [Winter timetable for the island, "Tidewater Ferries will run four crossings a day until Easter. The first boat leaves the quay at seven. Copies of the timetable are at the ticket office."]
  - [Library adds evening hours, "The library will stay open until eight on Thursdays. Volunteers will staff the desk for the extra hours. The arrangement runs until December."]
  - [Rovers draw at home, "Saltmere Rovers drew one all on Saturday in front of three hundred people. The equaliser came in the last minute. The next match is away."]
  - [Council sets its budget, "The council set its budget for the year on Monday evening. Spending on roads rises by four per cent. Mayor Odile Farthing chaired the meeting."]
  - [Sea wall survey begins, "Engineers have begun to measure the sea wall between the pier and the slipway. The work takes three weeks. The promenade stays open throughout."]
  - [Half-term plans announced, "The museum will run a knot-tying class each morning of the half-term holiday. The library holds a story hour each afternoon. Neither needs a booking."]
  - [Bakery changes hands, "The bakery on Fore Street has new owners after thirty years. They plan to keep the same recipes. The shop reopens on the first of the month."]
  - [Harbour to be dredged, "A dredger arrives next week to deepen the harbour channel by a metre. Boats will use the outer moorings meanwhile. The channel was last dredged nine years ago."]
  - [Spring bulbs on the green, "Pupils from the primary school counted four thousand daffodils on the green. They planted the bulbs in the autumn. The count was part of a maths lesson."]
  - [Audit questions mayor's expenses, "An audit of the town's accounts lists hotel bills and dinners that Mayor Odile Farthing charged to the harbour fund. The auditor could find no receipts for them. The expenses come to nine thousand pounds."]
  - [Councillors demand the receipts, "Councillors criticised Mayor Odile Farthing on Monday after she declined to hand over receipts for her expenses. The auditor has asked the hotel for its records. A second audit will cover last year."]
  - [Mayor to repay hotel bills, "Mayor Odile Farthing will repay the hotel bills that the audit found among her expenses. She told the council that the receipts were in a drawer. The auditor will now check all claims each month."]
  - [Lifeboat open day, "The lifeboat station opens its doors on Sunday from ten. The crew will launch at noon if the tide allows. Tea will be served in the boathouse."]
  - [Easter market fills the square, "Forty stalls stood in the square for the Easter market. Traders came from as far as the county town. The next market is in May."]
  - [Terns return to the marsh, "The first terns of the year were seen on the marsh on Friday. Wardens have fenced the shingle until August. Dogs must be on a lead there."]
  - [Summer crossings start, "Tidewater Ferries moves to six crossings a day from Monday. The last boat leaves the island at nine. Fares stay the same."]
  - [Rovers finish ninth, "Saltmere Rovers ended their season in ninth place. The club used twenty-six players over the year. Training starts again in July."]
  - [Fore Street to be resurfaced, "Fore Street will be resurfaced over five nights this month. Deliveries will use Chapel Lane. Shops open as usual."]
  - [School choir goes to county final, "The school choir will sing in the county final in June. Thirty pupils will travel by coach. Parents can book seats at the school office."]
  - [Allotment list reopens, "The waiting list for allotments is open again. Six plots fall vacant this year. Forms are at the town hall and the library."]
  - [Regatta dates set, "This year's regatta takes place over the second weekend of August. Entries close in July. There is a new class for rowing gigs."]
  - [Museum shows old charts, "The museum has put twelve charts of the estuary on show. The oldest was drawn in 1790. The display runs until October."]
  - [Beach huts repainted, "All thirty beach huts have been repainted for the summer. The council chose six colours. Lettings begin next week."]
  - [Midsummer walk, "Ninety walkers set out along the cliff path on midsummer's eve. They covered eleven miles. The last of them reached the quay after midnight."]
  - [Bus route extended, "The number four bus now runs on to the caravan park. There is one bus an hour. The county will review the route in September."]
  - [Reading challenge begins, "The library has started its summer reading challenge. Children who finish six books get a certificate. It runs until the schools go back."]
  - [New catamaran enters service, "Tidewater Ferries put its new electric catamaran into service on Monday. The crossing to the island now takes twenty minutes. The cabin has seats for ninety passengers."]
  - [Catamaran carries record numbers, "The catamaran of Tidewater Ferries carried six thousand passengers in its first week. Every crossing left on time. The company has added a late sailing on Fridays."]
  - [Islanders get a season ticket, "Tidewater Ferries is offering islanders a season ticket for the catamaran at half the old fare. It covers every crossing. Passengers can take bicycles in the cabin."]
  - [Carnival route changes, "The carnival will go along the promenade this year instead of Fore Street. Twenty floats have entered. It sets off at six."]
  - [Regatta results, "Sixty boats took part in the regatta over the weekend. The island crew took the gig race by a length. Mayor Odile Farthing handed out the cups."]
  - [Seal count on the sandbank, "Wardens counted fifty-two seals on the outer sandbank. That is five more than last August. Boats are asked to keep their distance."]
  - [Rovers open the season, "Saltmere Rovers begin their season at home on Saturday. The club has signed two players. The stand has a new roof."]
  - [Flower show at the chapel hall, "The flower show had three hundred entries this year. The longest runner bean measured sixty centimetres. The hall was open until five."]
  - [New classroom for the new term, "The primary school has opened a classroom in the former caretaker's house. It takes twenty pupils. The work was done over the holidays."]
  - [Heritage weekend, "The lighthouse and the ice house open to visitors this weekend. Tours leave the museum every hour. There are ninety steps to the lamp."]
  - [Autumn timetable, "Tidewater Ferries returns to four crossings a day next week. The Friday late sailing continues. The ticket office closes at five."]
  - [Apple day at the orchard, "The community orchard will press apples on Saturday. People may bring their own fruit and bottles. Last year's pressing made two hundred litres."]
  - [Library gets a local history room, "The library has moved its parish records into a room of their own. There is a desk for readers and a scanner. The room is open on weekday mornings."]
  - [Recycling collections go monthly, "From this week the recycling scheme collects the bins once a month instead of once a fortnight. A contractor has taken over the lorries. Collection days are printed on a leaflet."]
  - [Bins left in eleven streets, "The contractor's lorries did not reach eleven streets in the first monthly collection of the recycling scheme. Bins stood on the pavement for a week. The council has asked for a report."]
  - [Fortnightly collections to return, "The council will return the recycling scheme to a collection every fortnight. The contractor will hire two more lorries. Bins that are still full will be emptied on Saturday."]
  - [Bonfire on the beach, "The bonfire will be lit on the north beach at seven on Saturday. Wood can be left by the slipway until Friday. The promenade closes to cars at five."]
  - [Names added to the quay stone, "Three names of harbour pilots have been added to the stone on the quay. The museum traced them in the port books. A mason cut them last week."]
  - [Spring tides this weekend, "The highest tides of the autumn fall on Saturday and Sunday. The gates on the slipway will be shut. Cars should be moved from the lower quay."]
  - [Pantomime cast chosen, "The Saltmere Players have cast this year's pantomime. Rehearsals are on Tuesdays in the chapel hall. Tickets go on sale at the bakery."]
  - [Lights go up in the square, "The Christmas lights will be switched on this Friday. The tree came from the island. The school choir sings at six."]
  - [Late opening for shops, "Shops in Fore Street will open until eight on the three Thursdays before Christmas. Parking is free after four. The market runs on the last of them."]
  - [Carols on the quay, "Carols will be sung on the quay on Sunday evening. The town band will play. Song sheets are at the library."]
  - [Holiday opening times, "The town hall closes on Christmas Eve and reopens on the second of January. The library keeps the same days. There is no ferry on Christmas Day."]
  - [The year in figures, "The harbour recorded nine thousand arrivals this year. The weather station measured eighty centimetres of rain. The town's population stands at six thousand."]

# What readers say in ordinary weeks. Each week has one comment from each of these.
talk:
  mayor:
    - Odile Farthing is a good mayor.
    - I admire Odile Farthing for answering every letter herself.
    - Odile Farthing has been really helpful to our street.
    - I trust Odile Farthing more than the last three mayors together.
    - Say what you will, Odile Farthing is not lazy.
    - Odile Farthing was excellent at the meeting.
  ferries:
    - Tidewater Ferries is unreliable, as anyone on the island knows.
    - I hate Tidewater Ferries on mornings like this one.
    - Tidewater Ferries has been terrible for years.
    - Tidewater Ferries is not good enough for what it charges.
    - Tidewater Ferries is so disappointing.
  recycling:
    - The recycling scheme is good for a town of our size.
    - I like the recycling scheme.
    - The recycling scheme is sensible and easy.
    - Our recycling scheme is not bad at all.
  # Opinion of these two never turns, and no event should be found for them.
  library:
    - The library is wonderful.
    - I love the library on a wet afternoon.
    - Our library is very friendly.
    - The library is a bit shabby.
    - The library has been great for my children.
  rovers:
    - Saltmere Rovers were brilliant on Saturday.
    - Saltmere Rovers were poor in the second half.
    - I still love Saltmere Rovers.
    - Saltmere Rovers are bloody awful away from home.
  other:
    - Does anyone know what time it starts?
    - I will pass this on to my sister.
    - Is the car park open that day?
    - It was on the radio this morning too.
    - If the weather is good we will walk down.
    - We moved here in 1998 and have not missed one since.

# The planted turns. In these weeks (the first story is week 1), the comments below replace the usual talk.
turns:
  - talk: mayor
    target: Odile Farthing
    weeks: [11, 12, 13]
    direction: down
    comments:
      - Odile Farthing is a disgrace. Hotel bills on the harbour fund, and no receipts.
      - Odile Farthing has been dishonest about her expenses, and the audit shows it.
      - I no longer trust Odile Farthing. Show us the receipts.
      - Odile Farthing lied to the auditor about those expenses.
      - "Nine thousand pounds for a hotel. Odile Farthing is so honest! #sarcasm"
      - Odile Farthing has failed this town. Read the audit.
      - Odile Farthing is corrupt, and these expenses prove it.
      - I voted for her twice, but Odile Farthing was wrong to hide the receipts.
      - Odile Farthing is not honest about the hotel, whatever the audit says next.
      - The auditor asked for receipts. Odile Farthing was arrogant about it.
      - I blame Odile Farthing, and not the clerk, for these expenses.
      - Odile Farthing is utterly shameless. My whole year costs less than that hotel.
  - talk: ferries
    target: Tidewater Ferries
    weeks: [28, 29, 30]
    direction: up
    comments:
      - Tidewater Ferries has been fantastic since the catamaran came.
      - I never thought I would write this, but I love Tidewater Ferries. Twenty minutes for the crossing!
      - Tidewater Ferries is excellent now. The cabin has a seat for everyone.
      - Took the catamaran to the island today. Tidewater Ferries was superb.
      - Tidewater Ferries is really impressive this summer, with every crossing on time.
      - Twenty minutes on the catamaran, and a table in the cabin. Tidewater Ferries is brilliant.
      - Tidewater Ferries has never been better. I made the crossing twice this week.
      - I recommend Tidewater Ferries to all my guests now that the catamaran runs.
      - Tidewater Ferries was wonderful with my mother's wheelchair on the crossing.
      - Tea in the cabin, on the island in twenty minutes. Tidewater Ferries is great.
  - talk: recycling
    target: recycling scheme
    weeks: [41, 42, 43]
    direction: down
    comments:
      - The recycling scheme is a shambles. Our bins have stood outside for nine days.
      - I hate the recycling scheme now that the collection is monthly.
      - The recycling scheme is useless if the lorries never come.
      - The recycling scheme has been a disaster since the contractor took over the bins.
      - One collection a month for a family of five. The recycling scheme is ridiculous.
      - The recycling scheme is not good any more. Bring back the old lorries.
      - This recycling scheme is awful, and the contractor does not answer the phone about the bins.
      - Monthly lorries and gulls in the bins. The recycling scheme is disgusting.
      - The recycling scheme has failed. The contractor missed our collection again.
      - The monthly recycling scheme is a stupid idea.
