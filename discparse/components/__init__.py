"""Stages on documents: Stanza, windows, connectives, arguments, pairs, senses and conventions."""
