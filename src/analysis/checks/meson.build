library_sources += files(
  'cs-checks.c',
)
