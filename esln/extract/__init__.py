"""Text to network: section 2 of the event semantic link network paper."""

from esln.extract.extractor import Extractor
from esln.extract.language import Explanation
from esln.extract.pipelines import installed_pipelines

__all__ = ["Explanation", "Extractor", "installed_pipelines"]
