"""discparse inside other tools: Stanza, spaCy and a web server."""
