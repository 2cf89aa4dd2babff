"""How each key of a lesson or a rules file is written, to show an author who has made a slip."""

from trainer.files.toml import Forms
from trainer.language.translator import Phrase

_EXAMPLES = {
    "title": 'title = "..."',
    "rules": 'rules = "standard"',
    "steps": 'steps = ["value", "double"]',
    "steps_taught": "steps_taught = 2",
    "retries": "retries = 2",
    "part": "[[part]]",
    "tiles": 'tiles = ["0|0", "2|5"]',
    "show": 'show = ["2|4 3|3", "1|5 0|6"]',
    "ask": 'ask = ["2|4 3|3", "1|5 0|6"]',
    "twins": 'twins = ["2|4 3|3", "2|4 3|4"]',
    "questions": 'questions = ["values", "winner", "step"]',
    "guided": "guided = true",
    "as_documented": "as_documented = true",
    "values": "values = [2, 2]",
    "winner": "winner = 1",
    "decided_by": 'decided_by = "double"',
    "deal": 'deal = { count = 3, players = 2, decided_by = "double" }',
    "count": "deal = { count = 3, players = 2 }",
    "players": "deal = { count = 3, players = 2 }",
    "trap": 'deal = { trap = "doubles-ignored" }',
    "totals": "deal = { players = 1, totals = [10, 19] }",
}
_TEXT_EXAMPLES = {
    "say": 'say = "..."',
    "note": 'note = "..."',
    "en": '{ en = "...", id = "..." }',
    "id": '{ en = "...", id = "..." }',
}

_OTHER_WAYS = {
    "guided": "guided = false",
    "as_documented": "as_documented = false",
    "winner": 'winner = "draw"',
    "title": 'title.en = "..."',
    "say": 'say.en = "..."',
    "note": 'note.en = "..."',
}
"""A second form for the keys where the first may not be what the author meant."""


def _advice(message: str, key: str, form: str) -> Phrase:
    if key in _OTHER_WAYS:
        return Phrase(message, form=Phrase("error.either", one=form, other=_OTHER_WAYS[key]))
    return Phrase(message, form=form)


FORMS: Forms = {
    "format": Phrase("error.write-format"),
    **{key: _advice("error.write-like", key, form) for key, form in _EXAMPLES.items()},
    **{key: _advice("error.write-text-like", key, form) for key, form in _TEXT_EXAMPLES.items()},
}
