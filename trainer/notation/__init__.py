"""The reader of tiles, hands and tables, as people type them and as programs save them.

It finds the shape first: `lines`, then `rows` of `cells`, then `seats`. A text that could mean two
tables is refused. The grammar is in docs/tables.md.
"""
