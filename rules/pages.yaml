# What Groundswell knows of markup habits, and of the words that pages and tables use, in any language.
# Everything is written in lower case. Values are separated by spaces, or given as a list if they hold spaces.

names: {}
phrases: {}
links: {}
meta: {}

# ---- Dates ---------------------------------------------------------------------------------------------------

# Whole words, in English, German, French, Spanish, Portuguese, Italian, Dutch, the Scandinavian languages,
# Polish, Czech, Russian, Ukrainian, Turkish, Romanian, Finnish, Greek, Indonesian and Arabic.
months:
  1: january jan januar jänner janvier janv enero ene janeiro gennaio gen januari stycznia styczeń sty ledna
    января январь янв січня ocak ianuarie tammikuuta ιανουαρίου يناير
  2: february feb februar février févr fév fevrier febrero fevereiro fev febbraio februari lutego luty lut února
    февраля февраль фев лютого şubat februarie helmikuuta φεβρουαρίου فبراير
  3: march mar märz mär mrz maerz mars marzo março maart mrt marts marca marzec března марта март мар березня
    mart martie maaliskuuta μαρτίου maret مارس
  4: april apr avril avr abril abr aprile kwietnia kwiecień kwi dubna апреля апрель апр квітня nisan aprilie
    huhtikuuta απριλίου أبريل
  5: may mai mayo maio maggio mag mei maj maja května мая май травня mayıs toukokuuta μαΐου مايو
  6: june jun juni juin junio junho giugno giu czerwca czerwiec cze června июня июнь июн червня haziran iunie
    kesäkuuta ιουνίου يونيو
  7: july jul juli juillet juil julio julho luglio lug lipca lipiec lip července июля июль июл липня temmuz
    iulie heinäkuuta ιουλίου يوليو
  8: august aug août aout agosto augustus augusti sierpnia sierpień sie srpna августа август авг серпня ağustos
    elokuuta αυγούστου agustus أغسطس
  9: september sep sept septembre septiembre setiembre setembro settembre września wrzesień wrz září сентября
    сентябрь сен вересня eylül septembrie syyskuuta σεπτεμβρίου سبتمبر
  10: october oct oktober okt octobre octubre outubro ottobre ott października październik paź října октября
    октябрь окт жовтня ekim octombrie lokakuuta οκτωβρίου أكتوبر
  11: november nov novembre noviembre novembro listopada listopad lis listopadu ноября ноябрь ноя листопада
    kasım noiembrie marraskuuta νοεμβρίου نوفمبر
  12: december dec dezember dez décembre déc decembre diciembre dic dezembro dicembre desember grudnia grudzień
    gru prosince декабря декабрь дек грудня aralık decembrie joulukuuta δεκεμβρίου ديسمبر

# Regular expressions.
date_words:
  ordinal: st nd rd th er º
  joiner: of de del
  am: a\.?m\b\.?
  pm: p\.?m\b\.?
  one: an? one einer einem une? una? uma? een
  ago_after: ago fa geleden sedan siden temu назад önce 前 전
  ago_before: [vor, il y a, hace, há, před]

# Units of "3 hours ago", by their length in seconds.
units:
  1: seconds second secs sec sekunden secondes segundos secondi 秒
  60: minutes minute mins min minuten minutos minuto minuti minuty minut минуты минуту минут 分钟 分
  3600: hours hour hrs hr h stunden stunde heures heure horas hora ore ora uur godziny godzin часов часа час 小时 時間
  86400: days day d tagen tag jours jour días día dias dia giorni giorno dagen dag dni дней дня день 天 日
  604800: weeks week w wochen woche semaines semaine semanas semana settimane settimana weken недели неделю 周
  2629800: months month mo monaten monat mois meses mes mês mesi mese maanden месяцев месяца месяц 个月
  31557600: years year yrs yr y jahren jahr ans an años año anos ano anni anno jaar lat года год лет 年

days_ago:
  0: today heute aujourd'hui hoy hoje oggi vandaag dzisiaj сегодня 今天
  1: yesterday gestern hier ayer ontem ieri gisteren wczoraj вчера 昨天

# Hours ahead of UTC.
zones:
  -8: pst
  -7: pdt mst
  -6: mdt cst
  -5: cdt est
  -4: edt
  1: cet bst mez
  2: cest eet mesz
  3: eest msk
  9: jst kst
  10: aest
  11: aedt

# Pages in these languages write 01/02/2024 for 2 January, unless another date on the page shows otherwise.
month_first: en en-us

# ---- URLs ----------------------------------------------------------------------------------------------------

# Query parameters that do not change which page a URL names. Regular expressions, for the name or name=value.
incidental_parameters: utm_\w+ fbclid gclid dclid gbraid wbraid msclkid yclid igshid mc_cid mc_eid _ga _gl
  _hsenc _hsmi mkt_tok ref_src ncid ocid cmpid icid smid xtor wt\.mc_id wt_mc ns_(mchannel|source|campaign)
  at_(medium|campaign) pk_(campaign|kwd|source|medium) replytocom showcomment like_comment _wpnonce
  share=(twitter|facebook|email|linkedin|reddit|pinterest) phpsessid jsessionid aspsessionid\w* cfid cftoken
  (s|sid)=[0-9a-f]{32}

# ---- Rows ----------------------------------------------------------------------------------------------------

# Column names, best first, without their spaces and punctuation: `Created At` and `created_at` are `createdat`.
columns:
  text: text fulltext body content selftext message comment commenttext review reviewtext reviewbody tweet
    tweettext post posttext articlebody article sentence
  id: id idstr docid documentid postid commentid tweetid reviewid uuid
  url: url link permalink uri
  title: title headline subject
  date: date published publishedat publisheddate datepublished publishdate publicationdate pubdate createdat
    createdutc created datecreated createddate postedat posted datetime timestamp time crawldate
  author: author authorname user username screenname byline creator by
  language: language lang languagecode

# Other ways to write a language's code.
language_names:
  en: english eng
  de: german deutsch deu ger
  fr: french français fra fre
  es: spanish español spa
  it: italian italiano ita
  pt: portuguese português por
  nl: dutch nederlands nld dut

# What stands for a missing date or language.
no_value: n/a na nan nat null none unknown und - 0
