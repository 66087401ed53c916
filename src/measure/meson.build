library_sources += files(
  'cs-child.c',
)

subdir('counters')
subdir('database')
subdir('recording')
subdir('symbols')
