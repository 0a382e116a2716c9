"""A collection on disk: immutable shards, the public tables derived from them, and a manifest that lists both.

manifest.json
shards/KEY/                    what some records of one input showed: captures, posts, skipped, counts
shards/KEY/tagged-DIGEST/      their annotations before any gazetteer or grammar ran
shards/KEY/analysis-DIGEST/    the annotations that those changed or added, and the individual opinions
tables/DIGEST/                 the public tables
"""

from groundswell.collection.collection import Collection

__all__ = ["Collection"]
