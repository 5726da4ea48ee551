"""What each study found, in words."""
