"""Look at what a folded cell draws, although it leaves no variables behind."""

import ast


def drawn(lesson, subject, *names):
    """The values of these variables in the `illustration` of the cell "# Draw `subject`"."""
    (cell,) = (text for text in lesson.In if text.startswith(f"# Draw {subject}"))
    (function,) = (one for one in ast.parse(cell).body if isinstance(one, ast.FunctionDef))
    variables = dict(vars(lesson))
    exec(ast.unparse(function.body[:-1]), variables)  # all but the `return`
    return [variables[name] for name in names]
