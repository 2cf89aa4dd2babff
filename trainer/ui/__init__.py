"""The two interfaces, and the menus that they share."""
