def evaluate() -> None:
    """E."""


def train() -> None:
    """T."""
