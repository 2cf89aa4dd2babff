"""The mistakes that a learner can make. Nothing here needs numpy."""
