"""The questions that `show` answers one at a time, and that `report` puts together.

`plan/topics.py` lists them, and `asking.py` says what the module of each must have.
"""
