"""Runs a GPT-2: its forward pass, each device's kernels, and the one decoding loop."""
