app_sources += files(
  'cs-flame-page.c',
  'cs-flame-request.c',
  'cs-flame-view.c',
)
