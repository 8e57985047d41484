"""Networks on tensors, ignorant of documents."""
