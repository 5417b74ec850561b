"""What λ does to planted words: `python -m benchmarks.planted TEXT...`."""

import argparse
from pathlib import Path

import embedlab
from benchmarks.held_out import TEXTS, open_text, print_header, print_row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help=TEXTS)
    texts = parser.parse_args().texts
    seen = ("Seen once", "Twice", "5 times", "10 times")
    print_header("Text", "λ", "Rank", "Found", *seen, "Among sources", "In one burst")
    for text in texts:
        corpus = open_text(text)
        for smoothing in (0, 1e-4, 1e-3, 1e-2, 0.1):
            method = embedlab.Dirichlet(smoothing=smoothing)
            scores = embedlab.probe(corpus, method)
            burst = scores.in_bursts
            by_count = (group.found for group in scores.by_count)
            others = (f"{s.found:.3f} / {s.rank:.0f}" for s in (scores.among_sources, burst))
            name = Path(text).name
            print_row(
                [name, f"{smoothing:g}", f"{scores.rank:.0f}", scores.found, *by_count, *others]
            )


if __name__ == "__main__":
    main()
