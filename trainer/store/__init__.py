"""What is kept on disk. Facts are stored, and everything else is derived from them."""
