"""The pre-pass: tables and a target in, proposed decisions out."""
