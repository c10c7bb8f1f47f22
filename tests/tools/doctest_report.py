import doctest

TEXT = """
>>> 1 + 1
3
>>> list(range(20))  # doctest: +ELLIPSIS
[0, 1, ..., 19]
>>> for word in "a", "", "b":
...     print(word)
a
<BLANKLINE>
b
>>> int("x")
Traceback (most recent call last):
ValueError: invalid literal for int() with base 10: 'x'
>>> missing  # doctest: +SKIP
"""
runner = doctest.DocTestRunner(verbose=False)
print(runner.run(doctest.DocTestParser().get_doctest(TEXT, {}, "sample", "sample.txt", 0)))
runner.summarize(verbose=True)
