"""Why a model cannot be put to work. Each message is one line, fit to show a maintainer."""


class BundleError(Exception):
    """The bundle is missing, damaged or from a newer release."""


class DeviceError(Exception):
    """The device that was asked for is not there."""
