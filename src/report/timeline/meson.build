library_sources += files(
  'cs-trace-words.c',
)
