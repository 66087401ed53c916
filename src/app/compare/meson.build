app_sources += files(
  'cs-compare-bar.c',
  'cs-compared-runs.c',
  'cs-comparison-page.c',
)
