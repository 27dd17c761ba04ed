"""What the round page and its plain forms are made from. The routes are in entry.py and check.py."""
