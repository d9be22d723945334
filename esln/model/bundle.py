"""Where app.py, pages/ and annotations/ are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

BUNDLE = _PACKAGE / "_bundle" if (_PACKAGE / "_bundle").is_dir() else _PACKAGE.parent
"""Inside the package once installed from a wheel; beside it in a checkout."""
