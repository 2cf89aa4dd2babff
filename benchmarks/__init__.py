"""Measurements behind docs/figures.md. Run each from the checkout: `python -m benchmarks.NAME`."""
