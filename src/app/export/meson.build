app_sources += files(
  'cs-export.c',
)
