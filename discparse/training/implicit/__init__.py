"""Train CGNN and deep bi-attention, and run the experiments of their papers."""
