"""What Python 2 called modules and globals, for pickles of protocols 0 to 2."""

import builtins


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(old, new) for old, _, new in (pair.partition("=") for pair in text.split())]


def _globals(text: str) -> dict[tuple[str, str], tuple[str, str]]:
    return {old.rpartition(".")[::2]: new.rpartition(".")[::2] for old, new in _pairs(text)}


# Renamings that work both ways.
IMPORT_MAPPING = dict(
    _pairs("""
    __builtin__=builtins copy_reg=copyreg Queue=queue SocketServer=socketserver ConfigParser=configparser repr=reprlib
    xmlrpclib=xmlrpc.client httplib=http.client Cookie=http.cookies cookielib=http.cookiejar HTMLParser=html.parser
    urlparse=urllib.parse urllib2=urllib.request robotparser=urllib.robotparser commands=subprocess anydbm=dbm
""")
)
NAME_MAPPING = _globals("""
    __builtin__.xrange=builtins.range __builtin__.reduce=functools.reduce __builtin__.intern=sys.intern
    __builtin__.unichr=builtins.chr __builtin__.unicode=builtins.str __builtin__.long=builtins.int
    itertools.izip=builtins.zip itertools.imap=builtins.map itertools.ifilter=builtins.filter
    itertools.ifilterfalse=itertools.filterfalse itertools.izip_longest=itertools.zip_longest
    UserDict.IterableUserDict=collections.UserDict UserList.UserList=collections.UserList
    UserString.UserString=collections.UserString whichdb.whichdb=dbm.whichdb
""")
for _name in "AuthenticationError", "BufferTooShort", "Process", "ProcessError", "TimeoutError":
    NAME_MAPPING["multiprocessing", _name] = "multiprocessing.context", _name

# Each exception that Python 2 lacks travels as its nearest base there.
_NEWER = "BlockingIOError ExceptionGroup BaseExceptionGroup RecursionError ResourceWarning EncodingWarning StopAsyncIteration PythonFinalizationError".split()
_narrowed = {}
for _name, _class in vars(builtins).items():
    if isinstance(_class, type) and issubclass(_class, BaseException) and _name not in _NEWER:
        if _class.__base__ is not Exception and issubclass(_class, OSError | ImportError):
            _narrowed["builtins", _name] = "exceptions", _class.__mro__[-4].__name__
        else:
            NAME_MAPPING["exceptions", _name] = "builtins", _name

REVERSE_IMPORT_MAPPING = {new: old for old, new in IMPORT_MAPPING.items()} | {
    "_functools": "functools",
    "_pickle": "pickle",
}
REVERSE_NAME_MAPPING = (
    {new: old for old, new in NAME_MAPPING.items()} | _narrowed | _globals("_functools.reduce=__builtin__.reduce")
)

# Names that are only read.
IMPORT_MAPPING.update(
    _pairs("cPickle=pickle StringIO=io cStringIO=io UserDict=collections UserList=collections UserString=collections")
)
NAME_MAPPING.update(
    _globals("""
    __builtin__.basestring=builtins.str exceptions.StandardError=builtins.Exception UserDict.UserDict=collections.UserDict
""")
)
