"""What pytest, pip and typing_extensions use, although it is not documented."""

import sysconfig
import typing
import warnings

print(warnings._getaction("ig"), warnings._getcategory(""), sysconfig.get_config_var("EXT_SUFFIX").endswith(".so"))
try:
    warnings._setoption("loud::UserWarning")
except warnings._OptionError as error:
    print(error)


class Form(typing._Final, _root=True):
    @typing._tp_cache
    def __getitem__(self, parameters):
        return [typing._type_convert(parameters)]


form = Form()
print(form[None], form[int] is form[int], "__dict__" in typing.EXCLUDED_ATTRIBUTES)
