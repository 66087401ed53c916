app_sources += files(
  'cs-search-bar.c',
)
