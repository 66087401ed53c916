app_sources += files(
  'cs-export.c',
  'cs-table-export.c',
)
