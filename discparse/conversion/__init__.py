"""Turn the corpora that researchers hold into the CoNLL-2016 layout."""
