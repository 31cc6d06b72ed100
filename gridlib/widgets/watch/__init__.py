"""`watch`: a function's run, step by step, with its variables drawn on a board.

`tracing` records the values at each step, with `copies` and `source`. A `film` turns a step into
a scene: it finds the `layers` on one of the `boards`, and adds their `marks` and `captions`.
The Go board's painters draw the scene, in the `stepper` and in the saved `animation`.
"""
