app_sources += files(
  'cs-column-chooser.c',
  'cs-column-memory.c',
  'cs-column-styles.c',
  'cs-metric-labels.c',
  'cs-metric-row.c',
  'cs-profile-entries.c',
  'cs-spread-chooser.c',
)
