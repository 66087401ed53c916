library_sources += files(
  'cs-checks.c',
  'cs-precision.c',
)
