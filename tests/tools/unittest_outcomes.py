import unittest
from unittest import mock


class Sample(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        print("set up once")
        cls.addClassCleanup(print, "class cleaned up")

    def test_lists(self):
        self.assertEqual([1, 2, 3], [1, 5])

    def test_text(self):
        self.assertEqual("one\nthree\n", "one\nthrew\n")

    def test_close(self):
        self.assertAlmostEqual(1.0, 1.5, delta=0.25)

    def test_raises(self):
        with self.assertRaisesRegex(ValueError, "base 2"):
            int("x")

    def test_subtests(self):
        for n in range(3):
            with self.subTest(n=n):
                self.assertNotEqual(n, 1)

    @unittest.skip("not today")
    def test_skipped(self):
        print("never")

    @unittest.expectedFailure
    def test_known(self):
        self.assertIn(1, [])

    @mock.patch("math.sqrt", return_value=7)
    def test_patched(self, sqrt):
        import math

        self.assertEqual(math.sqrt(4), 7)
        sqrt.assert_called_once_with(5)


result = unittest.TestResult()
unittest.defaultTestLoader.loadTestsFromTestCase(Sample).run(result)
print(result, [why for _, why in result.skipped], len(result.expectedFailures))
for test, report in result.failures:
    print(test, report[report.rindex("AssertionError") :], sep="\n")

thing = mock.MagicMock()
thing.a(1).b(k=2)
with thing as entered:
    print(len(thing), list(thing), entered is thing.__enter__.return_value)
print(thing.method_calls, thing.mock_calls[:2] == mock.call.a(1).b(k=2).call_list())
checked = mock.create_autospec(lambda x, y=1: None, side_effect=[1, KeyError("k")])
for args in (1,), (), (2,):
    try:
        print(checked(*args))
    except (TypeError, KeyError) as error:
        print(repr(error))
