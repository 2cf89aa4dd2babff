"""Stage 3: the ways in which a table can be set out. Each fits the whole of a text, or does not.

A layout is a function from lines and their notation to a `Seating`. It returns None if the text is
nothing like it, and raises `MisfitError` for the first line that spoils a likeness.
"""
