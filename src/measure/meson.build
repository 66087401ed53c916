library_sources += files(
  'cs-child.c',
  'cs-descendants.c',
)

subdir('analysis')
subdir('counters')
subdir('database')
subdir('hpcrun')
subdir('loops')
subdir('recording')
subdir('symbols')
subdir('team')
