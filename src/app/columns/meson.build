app_sources += files(
  'cs-column-chooser.c',
  'cs-metric-row.c',
  'cs-spread-chooser.c',
)
