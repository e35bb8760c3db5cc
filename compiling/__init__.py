"""Building sixgun with its hot path compiled by mypyc. None of this is installed.

`modules.py` lists the modules. The build rewrites a copy of each, keeping every line's number, and
compiles that. The extensions are installed only if they all build and then play a fight. The C is
compiled at -O1, since -O2 takes two thirds longer and plays only 4% faster.

These are the rewrites, and the reason for each:

- A Struct becomes a class with its methods written out, since mypyc can't see into a Struct.
- A `cached_property` becomes an attribute, or each call would leave compiled code.
- A generator's body goes in a `with`, or mypyc would take a stray `StopIteration` for its end.
- A name in capitals becomes `Final`, so that it is not looked up.
- A class that is not `@final` allows interpreted subclasses, since users subclass it.
- An ordinary class gets the base `HasVars`, so that it can be copied, pickled and given to `vars`.
- An exported function or a public method gets a wrapper for Python's callers, since mypyc refuses
  NumPy's numbers, and drops docstrings and annotations.

When you write code that is compiled, remember these things:

- mypyc believes mypy. An attribute that has been tested is taken to stay as it was, even across a
  call or a `yield from`. To test it again, go through a method, as `Fight.is_decided` does.
- Signals and other threads wait until Python code next runs. So a loop that may run long belongs in
  a module that is not compiled.
- Calls into Python are what costs: an event's attributes, a `Protocol`'s methods, `min` or `max` of
  a list, and `zip(strict=True)`. Loops, and `any`, `all` and `tuple` of a generator, are free.
- A Struct needs at least as many lines as it has methods to be written.

`tests/test_builds.py` holds the two builds to the same behaviour.
"""
