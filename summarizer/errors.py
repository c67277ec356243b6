"""The errors that the library raises on purpose."""


class InputError(ValueError):
    """The data or options cannot be used. Unlike a bug's, the message is meant for the user."""


class NothingToLearnError(InputError):
    """The training texts hold nothing that the method could learn from."""
