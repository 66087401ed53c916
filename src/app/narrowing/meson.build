app_sources += files(
  'cs-filter-button.c',
  'cs-narrowing-banner.c',
  'cs-thread-chooser.c',
)
