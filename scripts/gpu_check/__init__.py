"""The parts of scripts/gpu-check. They travel with it in the package."""


class Failure(Exception):
    """Carries a reason of one line."""
