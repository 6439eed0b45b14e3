"""The wcsim program, called in this process."""

import sys

import pytest

from wcsim.cli.main import main


def call(*words):
    """Its exit status."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stopped:
        patch.setattr(sys, "argv", ["wcsim", *map(str, words)])
        main()
    return stopped.value.code
