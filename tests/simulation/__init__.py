"""Simulated learners, and ways to drive the program. The benchmarks use them too."""
