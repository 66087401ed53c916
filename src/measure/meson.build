library_sources += files(
  'cs-child.c',
)

subdir('analysis')
subdir('counters')
subdir('database')
subdir('hpcrun')
subdir('recording')
subdir('symbols')
subdir('team')
