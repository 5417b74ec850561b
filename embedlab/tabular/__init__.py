"""Rows out of CSV, TSV, xlsx and Parquet, for corpora and test sets alike."""
