"""What both games share. Standard library only, and no wording."""
