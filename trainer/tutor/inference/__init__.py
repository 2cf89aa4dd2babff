"""The model of the learner. Only this package imports numpy.

Read `posterior.py` first, which is Bayes' rule. `hypotheses.py` and `values.py` say what each
hypothesis expects, `catalogue.py` lists the wrong rules, and `search.py` chooses the next table.
`tutor.py` and `finder.py` put these together.

A comment such as `[answer, rule]` gives an array's shape, by naming its axes in order:

- hand: one of the 378 hands, by `Hand.index`.
- pair: two hands that can meet at a table, by their number in `Duels`.
- rule: one way to answer. Rule 0 is the right way.
- answer: for a pick, 0 is a draw and 1 to 8 are the seats. For a value, it is the number given.
- steadiness: one of the three shares of deals on which a wrong rule is followed, in `STEADINESS`.
- rate: one of the three shares of hands that are miscounted, in `MISCOUNT_RATES`.
- question: one of several questions that might be asked next.
"""
