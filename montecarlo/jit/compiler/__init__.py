"""Compiles users' code so that it means what it means in Python.

Only what is listed is compiled: `syntax` lists the statements, and `operations` what may be done to each kind of value.
Where compiled code cannot be sure of Python's result, as with a huge number, a check *trips*: it raises, and the caller
asks Python instead.
"""
