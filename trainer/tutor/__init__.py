"""The tutor: the mistakes that it knows, how it infers them, and when a skill is due again."""
