"""The earlier clause that establishes what a trigger takes for granted."""
