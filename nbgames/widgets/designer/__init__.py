"""The Snakes & Ladders board designer."""
