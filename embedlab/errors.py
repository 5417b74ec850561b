"""The failures that embedlab expects. Front ends show their message, never a traceback."""


class EmbedlabError(Exception):
    """A failure whose message names the cause and the remedy."""


class InputError(EmbedlabError, ValueError):
    """A file, a setting or a request that cannot be used as it is."""


class UnknownWord(EmbedlabError, KeyError):
    """A word that has no vector."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would wrap the sentence in quotes.


def out_of_memory() -> EmbedlabError:
    """What to say when an estimate was wrong and the memory really ran out."""
    return EmbedlabError("The memory ran out. Use a smaller slice or a higher minimum count.")
