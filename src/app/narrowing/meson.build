app_sources += files(
  'cs-filter-button.c',
  'cs-filter-row.c',
  'cs-narrowing-banner.c',
  'cs-narrowing.c',
  'cs-thread-chooser.c',
)
