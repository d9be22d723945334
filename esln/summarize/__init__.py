"""From a network to its summary: salience, reduction and realisation."""

import lazy_loader

# Settings and records load at once. Whatever needs NumPy waits until it is used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
