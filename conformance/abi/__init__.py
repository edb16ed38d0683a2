"""Checks of the ABI over generated signatures."""
