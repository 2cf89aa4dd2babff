"""Worksheets to print, and cards for Anki."""
