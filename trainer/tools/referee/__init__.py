"""The referee, which settles a real table as it is typed in."""
