app_sources += files(
  'cs-column-chooser.c',
  'cs-column-memory.c',
  'cs-metric-labels.c',
  'cs-metric-row.c',
  'cs-spread-chooser.c',
)
