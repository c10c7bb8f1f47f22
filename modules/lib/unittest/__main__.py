"""Run the tests that the command line names, or discover them."""

from .main import main

__unittest = True

main(module=None)
