"""The score sheet for Pendorcho and Pentarex. docs/interface.md lists what is public."""
