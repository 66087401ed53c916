app_sources += files(
  'cs-run-row.c',
  'cs-series-page.c',
)
