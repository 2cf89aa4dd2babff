"""The model of the learner. Only this package imports numpy."""
