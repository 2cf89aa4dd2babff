"""The nine examples of the written rules, in the order in which the course meets them."""

from trainer.game.tiles import Table

EXAMPLES = {
    "hand-1": "[0|0] [0|4]",
    "hand-2": "[1|4] [0|2]",
    "hand-3": "[4|4] [0|2]",
    "hand-4": "[5|5] [5|6]",
    "table-2": "-; [4|4] [5|6]; -; [2|5] [3|6]; [1|5] [0|1]; -; [4|6] [6|6]; [2|5] [2|6]",
    "table-1": "[0|4] [4|5]; [3|6] [2|3]; [0|5] [3|3]; [1|5] [0|3]; "
    "[0|2] [5|6]; [1|6] [2|6]; [6|6] [1|3]; [0|0] [0|6]",
    "tie-1": "[2|4] [3|3]; [1|5] [0|6]",
    "tie-2": "[4|5] [5|5]; [0|3] [3|3]",
    "tie-3": "[2|4] [3|4]; [0|5] [3|5]",
}


def example_name(table: Table) -> str | None:
    """Return the name of the documented example that a table is, if it is written just so."""
    text = str(table)
    return next((name for name, example in EXAMPLES.items() if example == text), None)
