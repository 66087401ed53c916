library_sources += files(
  'cs-name-matcher.c',
  'cs-search.c',
)
