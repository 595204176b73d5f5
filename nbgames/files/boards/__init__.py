"""Files of Snakes & Ladders boards."""
