"""Files of a class's rolls."""
