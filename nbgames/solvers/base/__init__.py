"""What every solver builds on."""
