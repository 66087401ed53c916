app_sources += files(
  'cs-flame-page.c',
)
