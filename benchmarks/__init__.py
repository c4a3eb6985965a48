"""Speed and size, measured beside peers. `python -m benchmarks` runs them all."""
