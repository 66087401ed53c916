library_sources += files(
  'cs-child.c',
)

subdir('counters')
