"""The referee, which settles a real round as it is typed in."""
