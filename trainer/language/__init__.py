"""Messages in each language, and the words that learners may type."""
