"""The one lexicon of headers, for every kind of target: spellings in `lexicon`, patterns in `cues`."""
