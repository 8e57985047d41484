"""A self-contained page that shows relations in their text."""
