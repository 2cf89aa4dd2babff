"""The two interfaces: thin drivers over the quiz and the views."""
