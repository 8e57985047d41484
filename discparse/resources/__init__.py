"""Sense inventories, connective heads and the shipped models."""

from pathlib import Path

MODELS = Path(__file__).parent / "models"
