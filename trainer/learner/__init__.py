"""What the log shows about a learner: how well, how fast, what is due and what comes next."""
