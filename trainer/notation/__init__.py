"""The reader of tiles, hands and tables, as people type them and as programs save them.

It works in three stages, and none looks back:

1. `cells` cuts each line into cells.
2. `tokens` cuts a cell into tiles, numbers, labels and words, and `seats` and `rows` read those.
3. Each of the `layouts` is asked whether it fits the whole text. `pasted` accepts a text only if
   exactly one table results.

`parse` reads what was written on purpose, such as a lesson's seats, and `stream` reads a table a
line. The grammar is in docs/tables.md.
"""
