"""From files to word ids: readers, the tokenizer, slices and the catalogue."""
