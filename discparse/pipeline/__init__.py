"""Assembles, loads and runs the stages."""
