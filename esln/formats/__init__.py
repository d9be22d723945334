"""Articles in; annotations in and out."""

from esln.formats.articles import SUFFIXES, Loaded, read_articles
from esln.formats.clusters import ArticleCluster, read_clusters
from esln.formats.extractions import article_record, to_records
from esln.formats.records import read_records
from esln.formats.sources import Source, Upload
from esln.formats.stories import Demo, demos

__all__ = [
    "SUFFIXES",
    "ArticleCluster",
    "Demo",
    "Loaded",
    "Source",
    "Upload",
    "article_record",
    "demos",
    "read_articles",
    "read_clusters",
    "read_records",
    "to_records",
]
