library_sources += files(
  'cs-child.c',
)

subdir('counters')
subdir('database')
subdir('loops')
subdir('recording')
subdir('symbols')
