"""What the place where the app runs can do. Pages ask this, never which edition they are in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Abilities:
    network: bool = True  # other devices can reach it: inviting, watching, links and their codes
    pdfs: bool = True  # without them, printing goes through the browser
