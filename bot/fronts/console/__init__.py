"""The terminal, for a person at a prompt or a script on a pipe."""
