"""A trained model at work: bundle, planning, decoding, ranking and the worker process."""
