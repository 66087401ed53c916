app_sources += files(
  'cs-export.c',
  'cs-picture-export.c',
  'cs-table-export.c',
)
