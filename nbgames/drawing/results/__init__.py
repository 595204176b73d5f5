"""Text and pictures for what the solvers and the simulator return."""
