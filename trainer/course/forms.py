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

FORMS: Forms = {
    "format": Phrase("error.write-format"),
    **{key: Phrase("error.write-like", form=form) for key, form in _EXAMPLES.items()},
    **{key: Phrase("error.write-text-like", form=form) for key, form in _TEXT_EXAMPLES.items()},
}
