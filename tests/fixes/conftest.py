import pytest


@pytest.fixture
def broken(venv, index):
    """Its NumPy breaks a bound that TensorFlow 2.10 does not declare, and it lacks one that it does."""
    index.publish("tensorflow", "2.10.1", "numpy>=1.20", "six")
    for version in ("1.19.5", "1.26.4", "2.2.6"):
        index.publish("numpy", version)
    index.publish("six", "1.16.0")
    index.install(venv, "tensorflow", "numpy-2.2.6")
    return venv
