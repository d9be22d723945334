"""The one exception family. Each message names the cause and the next step."""


class EslnError(Exception):
    """A failure that the user can act on. Its message is fit to show as it is."""


class InputError(EslnError):
    """A file or text cannot be used."""


class SettingError(EslnError):
    """A setting is outside its permitted range."""


class InfeasibleError(EslnError):
    """No summary satisfies the settings."""


class ModelError(EslnError):
    """A parser or a trained model is missing or unusable."""


class EditError(EslnError):
    """An edit makes no sense on the network as it stands."""


class StoreError(EslnError):
    """A project cannot be found, opened or saved."""
