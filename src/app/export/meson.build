app_sources += files(
  'cs-export.c',
  'cs-picture-export.c',
)
