"""The topic `automata`."""
