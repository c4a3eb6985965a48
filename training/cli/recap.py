"""`taberna-train recap`."""

import json


def recap() -> None:
    """Fit the recap's weights to the tuning notes, and print them."""
    from training.recaps import fit_weights, read_samples

    print(json.dumps(fit_weights(read_samples("tuning")), indent=2))
