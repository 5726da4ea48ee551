"""The topic `head_to_head`."""
