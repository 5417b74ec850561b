"""Questions put to a corpus: sweeps, comparisons, diagnostics, evidence and maps."""
