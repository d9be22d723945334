"""Articles in; annotations in and out."""

from esln.formats.articles import SUFFIXES, Loaded, read_articles
from esln.formats.clusters import ArticleCluster, read_clusters
from esln.formats.extractions import article_record, to_records
from esln.formats.interchange import EXPORTS, Format, Imported, holds_annotations, read_annotations
from esln.formats.native import read_json, write_json
from esln.formats.outputs import Export, safe_stem
from esln.formats.records import read_records
from esln.formats.sheets import to_csv
from esln.formats.sources import Source, Upload
from esln.formats.stories import Demo, demos
from esln.formats.training import training_records

__all__ = [
    "EXPORTS",
    "SUFFIXES",
    "ArticleCluster",
    "Demo",
    "Export",
    "Format",
    "Imported",
    "Loaded",
    "Source",
    "Upload",
    "article_record",
    "demos",
    "holds_annotations",
    "read_annotations",
    "read_articles",
    "read_clusters",
    "read_json",
    "read_records",
    "safe_stem",
    "to_csv",
    "to_records",
    "training_records",
    "write_json",
]
