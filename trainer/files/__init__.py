"""Reading and writing files: text, TOML, and the checked fields of a document."""
