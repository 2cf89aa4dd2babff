"""What is asked, how it is answered, and how it goes wrong."""
