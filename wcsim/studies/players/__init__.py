"""Bots against bots: who beats whom, and training a new one."""
