"""The reader of tiles, hands and tables, as people type them and as programs save them.

Its rule is that every tile, cell and line is used, or else the user is told. `tokens` cuts a text
into pieces, `seating` makes one table of them, and `lines` finds the tables in a stream of lines.
The grammar is in docs/tables.md.
"""
