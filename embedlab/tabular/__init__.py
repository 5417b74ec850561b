"""Rows out of CSV, TSV, xlsx and Parquet, for corpora, test sets and the lesson alike."""
