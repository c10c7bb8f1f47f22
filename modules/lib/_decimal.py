"""The name under which programs ask for the native implementation of decimal."""

from decimal import *  # noqa: F403
