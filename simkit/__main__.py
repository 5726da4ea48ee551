"""Lets `python -m simkit` run the command."""

from simkit.cli.main import main

if __name__ == "__main__":
    main()
