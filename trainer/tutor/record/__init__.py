"""The learner's record: mastery, review dates, speed, and what the tutor has found."""
