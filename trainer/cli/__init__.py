"""The command line. It hands in the clock, the random generator and the store."""
