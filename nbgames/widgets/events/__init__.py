"""Sample spaces and trees."""
