"""What is true, and the front door."""
