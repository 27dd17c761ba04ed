"""Running the app on a computer: its data folder, its addresses and its server."""
