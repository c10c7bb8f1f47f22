"""Facts about CPython's adaptive bytecode, which krait does not have."""

ENABLE_SPECIALIZATION = 0
ENABLE_SPECIALIZATION_FT = 0
