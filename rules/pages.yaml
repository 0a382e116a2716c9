# What Groundswell knows of markup habits, and of the words that pages and tables use, in any language.
# Everything is written in lower case. Values are separated by spaces, or given as a list if they hold spaces.

# To add to this file without editing it, name a file of your own in the environment variable GROUNDSWELL_PAGES.

# ---- Sites ---------------------------------------------------------------------------------------------------

# CSS selectors for a site that the general hints misread. A host stands for its subdomains too. Each key is optional.
#   sites:
#     news.example:
#       story: div.piece            # the story's text
#       comment: div.said           # each comment; one inside another answers it
#       author: .who                # inside a comment, its author; elsewhere, the story's
#       date: .when                 # likewise
#       text: .words                # the part of a comment that is its text
#       drop: ['#offer', .promo]    # removed before anything else is done
sites: {}

# ---- Markup --------------------------------------------------------------------------------------------------

# Names in an element's class, id, role, rel, itemprop or itemtype, without their punctuation and numbers.
#   share         a word of the name, or two words in a row: `share-bar`, `postShare`; `sharebar` is `share_bar` too
#   .comment      the whole name: `comment` and `comment-12`, but not `comment-form`
#   .post0        the whole name, with a number at its end: `post-12`, but not `post`
#   <aside>       the element's tag
names:
  # The element that holds the story's text.
  story: articlebody articlecontent articletext entrycontent entrybody entrytext postcontent postbody posttext
    storybody storycontent storytext blogcontent newscontent newstext newsbody bodytext contentbody
    mwparser <article> .hentry
  # Never part of a story or a comment. An element so named that holds most of the page's prose is a wrapper.
  boilerplate: <nav> <button> <label> <dialog> <form> <figcaption> <noscript> <legend>
    nav navbar navigation menu breadcrumb breadcrumbs pagination pager paging skip toolbar
    share shares sharing sharedaddy addthis addtoany shariff social sociable likes
    cookie cookies consent gdpr modal popup overlay dialog tooltip
    newsletter subscribe subscription signup optin login donate donation cta
    ad ads advert advertisement advertising adsense sponsor sponsored promo werbung anzeige
    caption credit credits copyright disclaimer disclosure toc tableof tags taglist tagcloud categories catlinks
    editsection noprint nocontent respond commentform replyform search
  # Not even looked into, unless it holds paragraphs.
  menu: <nav> nav navbar navigation menu submenu megamenu
  # Not looked into either, unless it holds paragraphs or a date.
  panel: <form> share shares sharing sharedaddy addtoany breadcrumb breadcrumbs toc tableof tagcloud cookie
    cookies consent modal popup newsletter siteheader sidebar related dropdown drawer offcanvas search
    subscribe signup optin ad ads advert advertisement promo pagination pager tags taglist categories popular trending
  # Not looked into if it is the whole site's.
  footer: .footer sitefooter pagefooter contentinfo mainfooter globalfooter footerwrapper footercontainer footerwidgets
  # Beside the story; what looks like a comment in here belongs to another page.
  aside: <aside> sidebar complementary contentinfo related recommended recommendations popular trending
    recent recentcomments latest teaser teasers readmore readnext moreposts morestories outbrain taboola yarpp
    .footer sitefooter pagefooter testimonial testimonials
  # Beside the story, unless most of the page is made of these.
  widget: widget
  # About the story, but not its text.
  byline: <footer> <time> footer byline author authors bio meta metadata postmetadata postinfo dateline date
    timestamp masthead siteheader .header .banner rating
  # The element around all of the comments.
  section: comments commentlist commentslist commentarea commentsection kommentare commentaires comentarios
    commenti reacties komentarze .answers .replies .responses .reviews
  # Anything to do with comments: like elements inside it are taken for comments.
  of_comments: comment kommentar commentaire comentario commento reviewlist reviewwidget customerreviews
    productreviews
  # Like a comment, but written on or about another page.
  elsewhere: recent recentcomments latest pingback trackback
  # One comment.
  comment: .comment .commentitem .licomment .divcomment .commentbody .commentcontainer .commentwrapper
    .commentwrap .commententry .commentblock .singlecomment .usercomment .usercomments .kommentar .kommentaritem .commentaire
    .comentario .commento .answer .comtr .itemcomment
  # One post of a forum.
  post: .post .message .msg .reply .p0 .pid0 postcontainer postbit postwrapper forumpost topicpost blockpost
    messagepost postrow postingrow crawlerpost discussionpost
  # The element that holds a post's text.
  body: commentcontent commenttext commentbody commentmessage kommentartext commtext postcontent postbody posttext postmessage
    postentry messagebody messagecontent messagetext bbwrapper usercontent usertext entrycontent .cooked .text
    .content .message .postcolor postmsg postingtext
  # Holds an author's name, perhaps with more.
  author: author byline poster creator commenter submitted userinfo userdetails postprofile .user .benutzer .autor .auteur
  # Holds just the name.
  name: .fn .name username nickname nick authorname displayname membername postername commentername hnuser
  date: <time> <relative-time> date time datetime timestamp published pubdate postdate posted created timeago .age
    datum fecha commentmetadata commentmeta
  # A date, but not that of the posting.
  other_date: modified edited lastedit joined joindate registered registration lastvisit .updated
  # Part of a post, but not its text.
  furniture: <footer> <header> footer signature signatures sig avatar actions controls buttons tools
    .reply commentreply replylink commentmeta commentmetadata commentheader postheader posthead postmeta vote
    votes voting reactions rating edited lastedit editedby moderation attachments permalink badge userinfo
    postprofile .says
  quote: <blockquote> quote quoted quotation blockquote pullquote quoteheader quotetitle quotecontent quotetop
    quotemain quotebox quoteblock quotebody quotetext bbquote zitat cytat
  # Where a script may put comments. It holds a notice until then.
  scripted: disqus fbcomments livefyre livefyrecomments idccontainer coral spotim viafoura vuukle isso remark lvcontainer
    hypercomments sohucs dsthread
  hidden: .hidden .hide sronly screenreader visuallyhidden
  # A name that begins with one of these describes a state or a topic: `has-sidebar`, `tag-social`.
  ignored_prefixes: has with without no not is tag category format type status elementor theme layout

# Regular expressions, in any case, which must match at the start of a line. `control` must match all of it.
phrases:
  comments_heading:
    - '(\w+ ){0,2}(comments?|responses?|repl(y|ies)|answers?|reviews)\b( (to|on|for)\b|\W*\d*\W*$)'
    - '(\w+ ){1,2}(thoughts?|gedanken?|réflexions?) (on|zu|sur)\b'
    - '(\w+ ){0,2}(\w*kommentare?|antworten|commentaires?|réponses?|coment[aá]rios?|comment[io]|reacties?)\b'
    - '(\w+ ){0,2}(komentarz[ey]?|kommentarer|yorumlar|комментари\w+)\b'
    - '(\w+ ){0,2}(komentář\w*|komentár\w*|komentar\w*|kommentti\w*|kommentit|hozzászólás\w*|comentarii|yorum)\b'
    - '(\w+ ){0,2}(коментар\w*|σχόλι[αο]|(ال)?تعليق(ات)?|نظرات|دیدگاه|תגובות|bình luận)\b'
    - '.{0,6}(评论|評論|留言|コメント|댓글|ความคิดเห็น|टिप्पणि)'
  # Buttons and links under a post.
  control:
    - '\W*(reply|quote|like|report|share|edit|delete|permalink|link|flag|top|loading|(log in to )?reply( to \w+)?)\W*'
    - '\W*(antwort(en)?|zitieren|melden|répondre|citer|responder|rispondi|beantwoorden|odpowiedz|ответить|回复)\W*'
    - 'click to expand\W*'
  # All of a line that introduces a quotation, and is marked with it.
  quote_label:
    - '(quote|zitat|citation|cita(zione|ção)?|citaat|cytat|citat|цитата|引用)\s*[:：]?'
  attribution:
    - '[^.!?]*(\w\.\S[^!?]*)?\b(wrote|writes|said|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev)\b[^!?]{0,60}:\W*'
    - '.*\b(napisał(\(a\)|a)?|писал(\(а\)|а)?|kirjoitti|napsal(\(a\)|a)?)\s*:|.*(写道|寫道)[:：]|.*hat geschrieben:.*'
    - '(originally posted by|quote from|zitat von)\b.*'
  # Begins a line that is quoted as in e-mail; but not ">5 miles", ">>123" or ">_<".
  quoted_line:
    - '>(?![>\s]*[\d_.=<:][^ ]*$)(?![\d=:])'
  # All of a line after which a post has only its signature.
  signature:
    - '_{15,18}|--'
  # Short paragraphs of a story that are not its text.
  clutter:
    - '(advertisement|advert|sponsored|anzeige|werbung|publicité|publicidad|reklama)\W*$'
    - '(read (more|also|next)|also read|see also|related( \w+)?|lesen sie auch|mehr zum thema|lire aussi)\s*(:|$)'
    - '(share( this| on)?( \w+)?|like this|teilen( mit)?|gefällt mir|partager|compartir)\W*$'
    - '(tags?|tagged|filed under|posted in|categor(y|ies)|schlagw[oö]rte?r?|kategorien?)\s*:'
    - '(©|copyright (©|\d)|all rights reserved|this (entry|post) was posted|dieser (beitrag|eintrag) wurde)'
    - '(this (web)?site|we) uses? (cookies|akismet)'
    - '(leave a (comment|reply)|comments are closed|your email address will not|schreibe einen kommentar)'
    - '\d+ min(ute)?s? read$'
  # These two are removed from a byline, to leave the name.
  before_name:
    - '^\W*((posted|written|submitted|comment|published|geschrieben|kommentar|publié) )?(by|von|par|por|door)\b:?'
    - '^((view|see) all|more) (posts|articles) by\b'
    - '^\W*(author|autor|auteur|from)\s*:'
  after_name:
    - '\s(says|said|wrote|writes|sagt|sagte|schrieb|schreibt|meint|dit|dice|dijo|disse|zegt|pisze)\b.*'
    - '\s(on|am|le|el|\||—|–|-|·)\s.*\d.*'
  # In a table above a post, all of the cell before the name.
  author_field:
    - '(poster|author|from|posted by|autor|von|auteur|de)\s*:'
  # Stands where a name might, and is none.
  label:
    - '(post(ed|er)?|published|written|veröffentlicht|publié|publicado|author|autor|user ?name|date|subject)( (on|in|am|le|el))?$'
    - '(re|aw): |#\d|\['
  # Marks a date as the site's own, or as the day of the visit; found anywhere in the line.
  site_date:
    - 'terms of (use|service)|privacy policy|copyright|©|it is currently|today is|time now|aktuelle zeit|es ist jetzt'
  # Marks a date as not that of the posting; found anywhere near the line's start.
  other_date:
    - '\b(join(ed| date)|member since|registered|last (seen|visit|active|post)|edited|updated|modified)'
    - '\b(registriert|dabei seit|mitglied seit|bearbeitet|aktualisiert|inscri(t|ption)|modifié|mis à jour)'
    - '注册|註冊|编辑|регистрация'

# Regular expressions, found anywhere in a link's address.
links:
  profile: /((users?|members?|profiles?|people|u|authors?)(/|\.php|\?id=)|space-uid) =(view)?profile showuser=
  # The address of one thread of a forum.
  thread: viewtopic showthread showtopic= mod=viewthread index\.php[?/](.*[&;])?topic[=,]\d /threads/[^/?]*\d
    /t/[^/]+/\d /topic/\d+-[^\d/]
  # The address of a list of threads or stories.
  listing: viewforum forumdisplay showforum= /(tags?|category|categories|author|label|search)(/|\.php|\?)
    /(19|20)\d\d(/\d\d?){0,2}/?(\?|$) [?&](cat|tag|s|q|author)=

# Services by which a script loads comments. Regular expressions, in lower case, found anywhere in the address of a
# script or a frame, or in the tag or attributes of an element that is empty or is named as `scripted`.
comment_scripts:
  Disqus: disqus_thread disqus\.com/embed disqus-(container|comments)
  Facebook: fb-comments(?!-count) fb:comments(?!-count) facebook\.com/(v[\d.]+/)?plugins/comments
  Livefyre: livefyre-?comments livefyre\.com/wjs
  IntenseDebate: intensedebate\.com/js/(generic|wordpresstemplate)comment idc-container
  OpenWeb: spot\.im/ spotim-(comments|container) spot-im-frame
  Coral: coral_thread coral_talk coralproject\.net/
  Viafoura: viafoura vf-conversations
  Vuukle: vuukle-comments
  Hyvor Talk: hyvor-talk
  Commento: commento\.(io|js)
  Isso: isso-thread
  Remark42: remark42
  Utterances: utteranc\.es/
  Giscus: giscus
  Discourse: discourse-comments
  Muut: cdn\.muut\.com
  GraphComment: graphcomment
  FastComments: fastcomments
  Echo: js-kit-comments js-kit\.com/comments
  Gigya: gigya-?comments
  Pluck: pluck-?comments
  VK: vk_comments
  Cackle: cackle\.me/
  HyperComments: hypercomments_widget
  LiveRe: livere\.com/ lv-container
  Changyan: sohucs changyan\.sohu\.com
  Duoshuo: ds-thread(?!-count)

# Where a page declares things, most trusted first: the names of <meta> tags, and `ld:` for JSON-LD properties.
meta:
  title: og:title ld:headline twitter:title <title>
  site: og:site_name application-name
  language: <lang> content-language og:locale dc.language language
  author: ld:author author article:author dc.creator parsely-author sailthru.author byl citation_author
  published: article:published_time ld:datepublished datepublished og:published_time og:article:published_time
    article:published article.published published_time pubdate publishdate publish-date publish_date
    publication_date parsely-pub-date sailthru.date dc.date.issued dcterms.issued citation_publication_date
    citation_date cxenseparse:recs:publishtime originalpublicationdate
  text: ld:articlebody
  # Used when the page shows no date either.
  dated: date dc.date dcterms.date dcterms.created dc.date.created ld:datecreated datecreated ld:uploaddate
  modified: article:modified_time ld:datemodified datemodified og:updated_time
  # JSON-LD types whose properties are not the story's.
  other_things: comment answer review imageobject organization person website breadcrumblist

# ---- Dates ---------------------------------------------------------------------------------------------------

# The months and the "3 hours ago" of a page's own language are known from the Unicode locale data, and are put into
# the first word of each list below, which is in this language. The other words are read on any page.
plain_language: en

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

# Regular expressions, except for `now`.
date_words:
  ordinal: st nd rd th er º
  joiner: of de del
  am: a\.?m\b\.?
  pm: p\.?m\b\.?
  one: an? one einer einem une? una? uma? een
  ago_after: ago her fa geleden sedan siden temu назад önce 前 전
  now: [just now, a moment ago, moments ago, gerade eben, à l'instant, ahora mismo, только что, 刚刚, 剛剛]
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
    idag tänään dnes bugün astăzi сьогодні днес danas σήμερα اليوم امروز היום 今日 오늘 วันนี้ आज
  1: yesterday gestern hier ayer ontem ieri gisteren wczoraj вчера 昨天
    igår eilen včera tegnap dün вчора учора jučer juče χθες kemarin أمس دیروز אתמול 昨日 어제 เมื่อวาน
  2: vorgestern anteayer anteontem eergisteren przedwczoraj позавчера 前天 一昨日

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

# Languages whose pages number the years from this much earlier.
year_offsets:
  543: th

# ---- URLs ----------------------------------------------------------------------------------------------------

# Query parameters that do not change which page a URL names. Regular expressions, for the name or name=value.
incidental_parameters: utm_\w+ srsltid fbclid gclid dclid gbraid wbraid msclkid yclid igshid mc_cid mc_eid _ga _gl
  _hsenc _hsmi mkt_tok ref_src ncid ocid cmpid icid smid xtor wt\.mc_id wt_mc ns_(mchannel|source|campaign)
  at_(medium|campaign) pk_(campaign|kwd|source|medium) replytocom showcomment like_comment _wpnonce
  share=(twitter|facebook|email|linkedin|reddit|pinterest) phpsessid jsessionid aspsessionid\w* cfid cftoken
  (s|sid)=[0-9a-f]{32}

# Regular expressions for the part of a URL that says which page of several it is. Without it, the URL is the first
# page's. The group is the number.
page_numbers:
  # Only comments are paged like this.
  comments: /comment-page-(\d+) /comments/page[/-]?(\d+)
    (?<=[?&])(?:cpage|com_?page|comments?[_-]?(?:page|start|offset))=(\d+)(?:&|$)
  # Listings and long articles are paged like these too, so the page must show that it is a discussion.
  pages: (?<=[?&])(?:page|paged|pg|pagenum(?:ber)?|pageno|pn|seite|pagina|strona)=(\d+)(?:&|$)
    /(?:page|seite|pagina|strona)[/_-]?(\d+)(?:\.html?)?(?=[/?&]|$) (?<=[^/])[_-](?:page|seite)[_-]?(\d+)(?=[/?.]|$)
  # The same, but counting the posts before the page.
  offsets: (?<=[?&])(?:start|st|offset|limitstart)=(\d+)(?:&|$) /page__st__(\d+)
  # The same, in the address of a thread only.
  in_thread: (?<=\d)\.(\d+)(?:\.html)?$
  # Not a number: what a forum adds to the address of a later page, to say how it is shown.
  view: (?<=[?&])(?:postdays=0|postorder=asc|sk=t|sd=a|st=0|pp=\d+|(?:highlight|hilit)=[^&]*)(?:&|$)
