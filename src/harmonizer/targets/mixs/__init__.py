"""The MIxS standard, which the archives of sequences share: its vocabulary, plausible values and triad."""
