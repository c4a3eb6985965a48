"""Learning from ratings and imported texts, and the gate that a candidate must pass."""
