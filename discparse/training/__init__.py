"""Train the parser, distil a teacher, and run the experiments of the two papers."""
