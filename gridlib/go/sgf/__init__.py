"""Game records in SGF, the format that Go programs share.

A file passes through `decoding` (bytes to text), `syntax` (text to a tree of `node`s) and
`record` (who played, and on what terms). `replay` turns nodes into a Game, and a Game into nodes.
`files` reads and writes.
"""

import warnings

# A docstring in sgfmill 1.1.1 has a stray backslash, which Python reports if it compiles the file.
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    import sgfmill.sgf_grammar  # noqa: F401
