"""The innkeeper: written answers, and a classifier that tells which of them a line calls for."""
