app_sources += files(
  'cs-flame-page.c',
  'cs-flame-tools.c',
  'cs-flame-view.c',
)
