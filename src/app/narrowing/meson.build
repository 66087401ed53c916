app_sources += files(
  'cs-filter-button.c',
  'cs-filter-chips.c',
  'cs-function-menu.c',
  'cs-narrowing-banner.c',
  'cs-thread-chooser.c',
)
