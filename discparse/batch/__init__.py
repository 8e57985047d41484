"""Parse corpora of any size, resumably, on one machine or a cluster."""
