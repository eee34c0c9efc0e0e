"""Lints and fixes A2A agent cards. This package holds a command, and has no Python API."""
