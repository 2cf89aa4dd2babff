"""What a learner knows, what they have wrong, and which table would show it."""
