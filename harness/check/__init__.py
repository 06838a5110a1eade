"""One cell in, findings out."""

from harness.check.checker import Checker, Options

__all__ = ["Checker", "Options"]
