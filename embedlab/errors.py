"""The failures that embedlab expects. Front ends show their message, never a traceback."""


class EmbedlabError(Exception):
    """A failure whose message names the cause and the remedy."""

    @property
    def message(self) -> str:
        """Like `str(error)`, but a `Message` keeps the flags that it names."""
        if len(self.args) == 1 and isinstance(self.args[0], str):
            return self.args[0]
        return str(self)


class InputError(EmbedlabError, ValueError):
    """A file, a setting or a request that cannot be used as it is."""


class UnknownWord(EmbedlabError, KeyError):
    """A word that has no vector."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would wrap the sentence in quotes.


def refusal(error: MemoryError | OSError) -> EmbedlabError:
    """What to say when the machine itself refuses, wherever that happens."""
    if isinstance(error, OSError):
        about = f" ({error.filename})" if error.filename else ""
        return EmbedlabError(
            f"{error.strerror or error}{about}. Check the disk and its permissions."
        )
    return EmbedlabError("The memory ran out. Use a smaller slice or a higher minimum count.")
