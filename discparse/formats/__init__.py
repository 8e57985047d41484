"""Readers and writers. They import neither torch nor Stanza."""
