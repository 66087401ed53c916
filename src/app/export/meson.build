app_sources += files(
  'cs-export.c',
  'cs-picture-export.c',
  'cs-picture-row.c',
  'cs-picture-window.c',
)
