"""A whole tavern: what is on its menu, how that is ordered and priced, and how it is printed."""
