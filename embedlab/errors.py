"""The failures that embedlab expects. Front ends show their message, never a traceback."""


class EmbedlabError(Exception):
    """A failure that embedlab expects. Its message names the cause and the remedy.

    Catch this to handle all such failures at once. Any other exception is a bug.

    Examples
    --------
    >>> try:
    ...     embedlab.train("toy")["braed"]
    ... except embedlab.EmbedlabError as error:
    ...     print(error)
    “braed” is not in the vocabulary. Near spellings: bread...
    """


class InputError(EmbedlabError, ValueError):
    """A file, a setting or a request that cannot be used as it is. It is also a `ValueError`.

    Examples
    --------
    >>> embedlab.Dirichlet(window=0)
    Traceback (most recent call last):
    embedlab.errors.InputError: Window must be a whole number from 1 to 50, not 0.
    """


class UnknownWord(EmbedlabError, KeyError):
    """A word that has no vector."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would wrap the sentence in quotes.


def refusal(error: MemoryError | OSError) -> EmbedlabError:
    """The error to show when the system has no more memory, or cannot read or write a file."""
    if isinstance(error, OSError):
        about = f" ({error.filename})" if error.filename else ""
        return EmbedlabError(
            f"{error.strerror or error}{about}. Check the disk and its permissions."
        )
    return EmbedlabError("The memory ran out. Use a smaller slice or a higher minimum count.")
