"""What the course needs from the library: its steps on real text, and the plan of the whole."""
