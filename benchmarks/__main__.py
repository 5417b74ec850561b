"""`python -m benchmarks TEXT [--only PART]...`: every figure of docs/performance.md."""

import argparse
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import accuracy, latency, speed
from embedlab.corpus.read import read_corpus
from embedlab.corpus.sizes import parse_size
from embedlab.errors import EmbedlabError
from embedlab.threads import thread_count

PARTS = {
    "small": (speed.small, ("1M",)),
    "large": (speed.large, ("8M",)),
    "scale": (speed.scale, ("3.2M", "32M")),
    "accuracy": (accuracy.measure, ("1M",)),
    "app": (latency.first_screens, ()),
    "fresh": (latency.fresh_machine, ()),
    "lambda": (latency.moving_lambda, ("1M",)),
}


def prepare(text: str, sizes: set[str], folder: Path) -> dict[str, Path]:
    """The first tokens of the text at each size that it reaches, one a line."""
    if not sizes:
        return {}
    tokenizer = "enwik" if text == "enwik9" else "words"
    corpus = read_corpus(text, tokenizer=tokenizer, stop_after=max(map(parse_size, sizes)))
    files = {size: folder / f"{size}.txt" for size in sizes if parse_size(size) <= len(corpus)}
    for size, path in files.items():
        with path.open("w", encoding="utf-8") as file:
            for start in range(0, parse_size(size), 100_000):
                print("\n".join(corpus.tokens(start, start + 100_000)), file=file)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="?", default="enwik9", help="a corpus of 32M tokens or more")
    parser.add_argument("--only", action="append", choices=PARTS)
    arguments = parser.parse_args()
    parts = {name: PARTS[name] for name in arguments.only or PARTS}
    print(f"Python {platform.python_version()}, {platform.machine()}, {thread_count()} threads")
    with TemporaryDirectory() as folder:
        try:
            files = prepare(
                arguments.text,
                {size for _, sizes in parts.values() for size in sizes},
                Path(folder),
            )
        except EmbedlabError as error:
            parser.exit(1, f"{error}\nOr give a text of your own: make bench TEXT=FILE\n")
        speed.compile_everything(Path(folder))
        for name, (measure, sizes) in parts.items():
            print(f"\n== {name}")
            if all(size in files for size in sizes):
                measure(*(files[size] for size in sizes))
            else:
                print(f"Skipped: the text has fewer than {sizes[-1]} tokens.")


if __name__ == "__main__":
    main()
