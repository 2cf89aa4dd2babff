"""The reader of tiles, hands and tables, as people type them and as programs save them.

It works in three stages:

1. `cells` cuts each line into cells.
2. `tokens` cuts a cell into tiles, numbers, labels and words, and `seats` and `rows` read those.
3. Each of the `layouts` is asked whether it fits the whole text. `pasted` accepts a text only if
   exactly one table results.

A layout may run the first two stages again. It cuts a line afresh under a heading, and reads a cell
in any notation where a heading says that it holds tiles.

Three rules hold throughout. `plain` comes first: a line such as `Ani: 2|4 3|3` is a seat. `playing`
says whether a seat plays its hand. And `unused` comes last: what a layout has not used may not be a
hand in any notation.

`parse` reads what was written on purpose, such as a lesson's seats, `stream` reads a table a
line, and `stored` reads the log's tables. docs/tables.md has examples of each layout.
"""
