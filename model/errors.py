"""Why a model cannot be put to work. Each message is one line, fit to show a maintainer."""


class DeviceError(Exception):
    """The device that was asked for is not there."""
