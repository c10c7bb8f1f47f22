import ctypes

slots = (3 * ctypes.py_object)()
slots[0], slots[-1] = [1], None
print(slots[0], slots[2], len(slots), ctypes.py_object("a"), ctypes.py_object(), ctypes.sizeof(slots), ctypes.py_object[int])
print(ctypes.c_char_p(b"ab").value, ctypes.c_wchar_p().value, (ctypes.c_char_p * 2)(b"x")[:])
for bad in lambda: slots[1], lambda: slots[3], lambda: ctypes.c_char_p("text"):
    try:
        bad()
    except (ValueError, IndexError, TypeError) as error:
        print(repr(error))
