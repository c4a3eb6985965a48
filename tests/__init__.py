"""A package, or any library that installs a stray `tests` would be imported instead."""
