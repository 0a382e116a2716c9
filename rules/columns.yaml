# How the columns of a table are recognised. Options of `groundswell run`, such as --text-column, overrule this.

# For each role, its column's names, best first, in lower case and without spaces or punctuation: `Created At` and
# `created_at` are both `createdat`. In each row, the first of them that has a value plays the role.
roles:
  text: fulltext text body content selftext message comment commenttext review reviewtext reviewbody tweet
    tweettext rawcontent post posttext articlebody article sentence
  id: idstr id docid documentid postid commentid tweetid statusid reviewid uuid
  url: url link permalink uri tweeturl
  title: title headline subject
  date: date published publishedat publisheddate datepublished publishdate publicationdate pubdate createdat
    createdutc created datecreated createddate tweetcreated postedat posted datetime timestamp time
  author: author authorname user screenname username userscreenname byline creator by
  language: language lang languagecode contentlanguage
  # The exports of Archives Unleashed, ARCH and SolrWayback say when a page was crawled, not when it was written.
  captured: crawldate waybackdate capturedate captured
  modified: lastmodifieddate lastmodified
  digest: payloaddigest

# Columns that only such an export has. Its rows are crawls of pages, and those with one URL are one document.
page_exports: mimetypewebserver mimetypetika sourcefilepath contenttypenorm urlnorm waybackdate payloaddigest

# Objects that hold the row's real columns, as in {"kind": "t1", "data": {"body": "..."}}.
envelopes: data tweet extendedtweet source

# What stands in place of a text or an author that was taken down.
removed: "[deleted] [removed]"

# What stands for a missing date.
no_value: n/a na nan nat null none unknown - -- 0 \n
