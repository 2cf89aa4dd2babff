"""The tutor, in three parts: the mistakes that it knows, inference, and the learner's record."""
