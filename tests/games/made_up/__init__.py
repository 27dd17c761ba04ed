"""Knock: a made-up game that shows that a game needs nothing outside its own folder."""
