"""Speed, memory and accuracy, as ratios measured in one run. `make bench` runs the main ones."""
