app_sources += files(
  'cs-compare-bar.c',
)
