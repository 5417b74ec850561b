"""The library's public functions, which users reach as `embedlab.train` and so on.

Each checks its arguments, makes a plan of them, and runs the plan to its end. Nothing is imported
here, so that a command loads only the functions that it calls.
"""
