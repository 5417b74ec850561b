"""What the Learn page computes. Its tables are small, but the formulas are the real ones."""
