"""The one error that users see."""


class Refusal(Exception):
    """Bad input. The message is one line that names the file, the place and the cure."""
