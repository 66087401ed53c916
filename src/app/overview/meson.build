app_sources += files(
  'cs-overview-page.c',
)
