"""What all games share. Standard library only, and no wording."""
