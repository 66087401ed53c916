app_sources += files(
  'cs-flame-page.c',
  'cs-flame-view.c',
)
