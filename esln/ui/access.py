"""Who may reach the app."""

from __future__ import annotations

from esln.model import SettingError

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def server_flags(host: str) -> list[str]:
    """Streamlit's flags for listening on this address."""
    check_address(host)
    return [f"--server.address={host}"]


def check_address(address: str | None) -> None:
    if address not in LOOPBACK:
        raise SettingError(
            f"The app has no sign-in, so it does not serve {address or 'every address'}. "
            "Listen on 127.0.0.1, and reach it from elsewhere through an SSH tunnel."
        )
