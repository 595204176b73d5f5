"""Tree diagrams of a game's next steps."""
