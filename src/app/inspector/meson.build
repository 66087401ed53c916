app_sources += files(
  'cs-inspector.c',
  'cs-sheet-row.c',
)
